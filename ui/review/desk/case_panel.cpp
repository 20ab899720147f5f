#include "ui/review/desk/case_panel.h"

#include <ranges>

#include <QVBoxLayout>

#include "ui/asking/candidate_button.h"
#include "ui/review/answer_field.h"
#include "ui/review/desk/details_form.h"
#include "ui/review/desk/review_session.h"
#include "ui/review/verdict_buttons.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

constexpr int shownCandidates = 3;

QVBoxLayout* columnOf(const QWidgetList& rows) {
  auto* column = new QVBoxLayout(new QWidget);
  column->setContentsMargins({});
  for (auto* row : rows) column->addWidget(row);
  return column;
}

void setOrHide(QLabel* label, const QString& text) {
  label->setText(text);
  label->setVisible(!text.isEmpty());
}

QString factsOf(const ReviewSession& session) {
  const Case& subject = session.shownCase().subject;
  const auto stated = [](const QString& form, const QString& text) {
    return text.isEmpty() ? text : form.arg(text);
  };
  return joined(
      {stated(CasePanel::tr("You answered: %1"), session.opinion().firstAnswer),
       stated(CasePanel::tr("Reference answer: %1"), subject.reference.value_or(Candidate()).answer),
       session.walk().cases[session.position()].otherAnswer,
       subject.candidates.empty() ? CasePanel::tr("No model's answer is on record.")
                                  : stated(CasePanel::tr("Answered by %1"), subject.model)},
      "\n");
}

/// Newest first.
QString historyOf(const ReviewSession& session) {
  constexpr int mostLines = 12;
  QStringList lines;
  for (const Verdict& verdict :
       session.shownCase().history | std::views::reverse | std::views::take(mostLines)) {
    if (!session.showsOthers() && verdict.reviewer != session.reviewer()) continue;
    const Opinion& opinion = verdict.opinion;
    lines << joined({verdict.madeAt.toLocalTime().toString("yyyy-MM-dd HH:mm"), describe(verdict),
                     opinion.cause, opinion.note.left(500)});
  }
  return lines.join('\n');
}

}  // namespace

CasePanel::CasePanel(const QString& workspaceFolder, QWidget& scope)
    : question_(plainLabel({}, "question")),
      firstAnswer_(new AnswerField(workspaceFolder, tr("Your answer"), tr("Your answer, then Enter"))),
      declined_(plainLabel({}, "warning")),
      candidateColumn_(columnOf({})),
      facts_(plainLabel({}, "muted")),
      buttons_(new VerdictButtons(scope, Qt::NoModifier)),
      details_(new DetailsForm(workspaceFolder, scope)),
      remark_(plainLabel({}, "warning")),
      history_(plainLabel({}, "caption")) {
  candidateColumn_->setSpacing(0);
  blindPart_ =
      columnOf(
          {firstAnswer_,
           plainLabel(tr("This queue is blinded. The model's answer shows once yours is saved."), "muted")})
          ->parentWidget();
  revealedPart_ = columnOf({declined_, candidateColumn_->parentWidget(), facts_})->parentWidget();
  controls_ = columnOf({history_, buttons_, details_})->parentWidget();

  // The controls are at the foot, so that they stay put from case to case.
  auto* column = columnOf({question_, blindPart_, revealedPart_, remark_});
  column->addStretch(1);
  column->addWidget(controls_);
  column->setContentsMargins(12, 10, 12, 10);
  setWidget(column->parentWidget());
  setWidgetResizable(true);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFixedWidth(380);
  connect(buttons_, &VerdictButtons::chosen, this, &CasePanel::judged);
}

void CasePanel::display(const ReviewSession& session) {
  const Case& subject = session.shownCase().subject;
  question_->setText(subject.question);
  firstAnswer_->setText({});
  blindPart_->setVisible(session.isBlind());
  for (auto* part : {revealedPart_, controls_}) part->setVisible(!session.isBlind());
  setOrHide(declined_,
            subject.withheld.isEmpty()
                ? QString()
                : tr("Declined. %1\nYour verdict is about its best candidate:").arg(subject.withheld));
  showCandidates(session);
  setOrHide(facts_, factsOf(session));
  setOrHide(history_, historyOf(session));
  setRemark(session.picture().remark);
  buttons_->setOutcome(session.opinion().outcome);
}

void CasePanel::showCandidates(const ReviewSession& session) {
  qDeleteAll(std::exchange(candidates_, {}));
  const Case& subject = session.shownCase().subject;
  for (const Candidate& candidate : subject.candidates | std::views::take(shownCandidates)) {
    const int place = static_cast<int>(candidates_.size());
    auto* button = candidates_.emplace_back(new CandidateButton(candidate, place == 0, subject.isCalibrated));
    connect(button, &CandidateButton::clicked, this, [this, place] { Q_EMIT candidateChosen(place); });
    candidateColumn_->addWidget(button);
    button->show();  // now, so that the case appears in one frame
  }
}

void CasePanel::setExplained(std::optional<int> candidate) {
  for (int place = 0; place < std::ssize(candidates_); ++place)
    candidates_[place]->setChecked(candidate == place);
}

void CasePanel::setRemark(const QString& remark) { setOrHide(remark_, remark); }

}  // namespace radask::ui
