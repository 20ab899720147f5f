#include "ui/asking/answer_card.h"

#include <QPushButton>
#include <QVBoxLayout>

#include "ui/asking/candidate_button.h"
#include "ui/asking/question_label.h"
#include "ui/theme.h"
#include "ui/viewer/measuring.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

/// Lined up with the text of the candidates.
QLabel* linedUp(QLabel* label) {
  label->setContentsMargins(6, 2, 6, 2);
  return label;
}

QLabel* line(const QString& text, const char* role) { return linedUp(plainLabel(text, role)); }

/// What the model saw, which model it was, and when.
QString provenance(const Exchange& exchange, bool namesSlice) {
  const QDateTime askedAt = exchange.askedAt.toLocalTime();
  return joined({namesSlice ? AnswerCard::tr("Slice %1").arg(exchange.slice + 1) : QString(),
                 exchange.window ? describeWindow(*exchange.window) : AnswerCard::tr("Default window"),
                 exchange.answer ? exchange.answer->model : QString(),
                 askedAt.toString(askedAt.date() == QDate::currentDate() ? "HH:mm" : "yyyy-MM-dd")});
}

}  // namespace

AnswerCard::AnswerCard(const Exchange& exchange, bool namesSlice) {
  setObjectName("answerCard");
  setCursor(Qt::PointingHandCursor);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(6, 6, 6, 6);
  layout->setSpacing(2);
  layout->addWidget(linedUp(new QuestionLabel(exchange.question, exchange.words)));
  if (exchange.answer) {
    addAnswer(exchange);
  } else if (exchange.failure.isEmpty()) {
    layout->addWidget(line(tr("Waiting for the model…"), ""));
  } else {
    layout->addWidget(line(exchange.failure, "error"));
  }
  layout->addWidget(line(provenance(exchange, namesSlice), "caption"));
}

void AnswerCard::addAnswer(const Exchange& exchange) {
  const Answer& answer = *exchange.answer;
  const bool isGiven = answer.withheld.isEmpty();
  if (!isGiven) {
    layout()->addWidget(line(tr("No answer"), "answer"));
    layout()->addWidget(line(answer.withheld, "warning"));
  }
  if (!exchange.showsCandidates()) {
    auto* reveal = new QPushButton(tr("Show candidates anyway"));
    reveal->setProperty("role", "chip");
    reveal->setFocusPolicy(Qt::TabFocus);
    connect(reveal, &QPushButton::clicked, this, &AnswerCard::revealed);
    layout()->addWidget(reveal);
    return;
  }
  for (const Candidate& candidate : answer.candidates) {
    const int place = static_cast<int>(candidates_.size());
    auto* button =
        candidates_.emplace_back(new CandidateButton(candidate, place == 0 && isGiven, answer.isCalibrated));
    connect(button, &CandidateButton::clicked, this, [this, place] { Q_EMIT chosen(place); });
    layout()->addWidget(button);
  }
  if (const auto& dependence = exchange.dependence) {
    layout()->addWidget(dependence->onImage() ? line(dependence->text(), "caption")
                                              : line("⚠ " + dependence->text(), "warning"));
  }
  for (const QString& warning : answer.warnings) layout()->addWidget(line("⚠ " + warning, "warning"));
}

void AnswerCard::setChosenCandidate(std::optional<int> candidate) {
  chosenCandidate_ = candidate.value_or(0);
  theme::setSelected(*this, candidate.has_value());
  for (int place = 0; place < std::ssize(candidates_); ++place) {
    candidates_[place]->setChecked(candidate == place);
    candidates_[place]->setVisible(place == 0 || candidate);
  }
}

void AnswerCard::mousePressEvent(QMouseEvent* /*event*/) { Q_EMIT chosen(chosenCandidate_); }

}  // namespace radask::ui
