#include "ui/review/verdict_bar.h"

#include <QBoxLayout>
#include <QCompleter>
#include <QToolButton>
#include <QtConcurrentRun>

#include "app/review/case_making.h"
#include "app/review/review_store.h"
#include "app/workspace/workspace.h"
#include "ui/asking/conversation.h"
#include "ui/review/answer_field.h"
#include "ui/review/dialogs/own_question.h"
#include "ui/review/review_context.h"
#include "ui/review/verdict_buttons.h"
#include "ui/viewer/viewport.h"
#include "ui/when_done.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

/// With no id and no history if it has not been stored.
ReviewedCase reviewOf(const ReviewStore& reviews, const Answer& answer) {
  const auto id =
      reviews.find(withAnswer({.picture = answer.picture, .pictureHash = answer.pictureHash}, answer));
  return id ? reviews.read(*id) : ReviewedCase();
}

}  // namespace

VerdictBar::VerdictBar(ReviewContext& context, QWidget& page)
    : context_(context),
      buttons_(new VerdictButtons(page, Qt::AltModifier)),
      rightAnswer_(new AnswerField(context.workspace(), tr("Right answer"), tr("The right answer"))),
      heading_(plainLabel({}, "caption")),
      failure_(plainLabel({}, "error")) {
  writer_.setMaxThreadCount(1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(4);
  layout->addLayout(headingRow(page));
  for (auto* row : QWidgetList{buttons_, correction_ = correctionRow(), failure_}) layout->addWidget(row);
  failure_->hide();
  display({});
  hide();

  connect(buttons_, &VerdictButtons::chosen, this, [this](Outcome outcome) {
    save([outcome](const Case& subject, Opinion opinion) {
      return judged(subject, std::move(opinion), outcome);
    });
    if (!isFailure(outcome)) return;
    correction_->show();
    rightAnswer_->setFocus();
  });
}

QLayout* VerdictBar::headingRow(QWidget& page) {
  undo_ = addCommand(page, {.text = tr("Undo"), .key = Qt::ALT | Qt::Key_Z}, [this] { undo(); });
  auto* row = new QHBoxLayout;
  row->addWidget(heading_, 1);
  row->addWidget(commandButton(undo_));
  row->addWidget(commandButton(addCommand(page, {.text = tr("Own question…"), .key = Qt::ALT | Qt::Key_Q},
                                          [this] { writeOwnQuestion(); })));
  return row;
}

QWidget* VerdictBar::correctionRow() {
  const auto saveRightAnswer = [this] {
    if (std::exchange(savedRightAnswer_, rightAnswer_->text()) == rightAnswer_->text()) return;
    save([text = rightAnswer_->text()](const Case& /*subject*/, Opinion opinion) {
      opinion.rightAnswer = text;
      return opinion;
    });
  };
  connect(rightAnswer_, &QLineEdit::editingFinished, this, saveRightAnswer);
  // Queued, since the field takes the completion from the same signal.
  connect(rightAnswer_->completer(), qOverload<const QString&>(&QCompleter::activated), this, saveRightAnswer,
          Qt::QueuedConnection);
  const auto openDetails = [this, saveRightAnswer] {
    saveRightAnswer();
    // The Review page must find the changes that are on their way.
    QtConcurrent::run(&writer_, [] {}).then(this, [this] {
      if (caseId_ != 0) Q_EMIT context_.caseWanted(caseId_);
    });
  };
  auto* row = new QHBoxLayout(new QWidget);
  row->setContentsMargins({});
  row->addWidget(rightAnswer_, 1);
  row->addWidget(commandButton(addCommand(*this, {.text = tr("Cause, note, boxes…")}, openDetails)));
  return row->parentWidget();
}

void VerdictBar::follow(Conversation* conversation) {
  conversation_ = conversation;
  setVisible(conversation != nullptr);
  const bool hasChoice = conversation != nullptr && conversation->choice();
  const std::optional<Answer> none;
  const auto& answer = hasChoice ? conversation->exchanges()[conversation->choice()->exchange].answer : none;
  if (answer ? answer_ && answer_->id == answer->id : !answer_) return;
  Q_EMIT rightAnswer_->editingFinished();  // what is being typed belongs to the answer that goes
  answer_ = answer;
  earlier_.clear();
  waiting_ = std::make_unique<QObject>();
  display({});
  reload();
}

void VerdictBar::showEvent(QShowEvent* /*event*/) {
  if (reviewer_ != context_.reviewer()) earlier_.clear();
  undo_->setEnabled(!earlier_.empty());
  reload();
}

void VerdictBar::reload() {
  if (!answer_) return;
  whenDone(
      QtConcurrent::run(&writer_,
                        [folder = context_.workspace(), answer = *answer_] {
                          Workspace workspace(folder);
                          return reviewOf(ReviewStore(workspace), answer);
                        }),
      waiting_.get(),
      [this, changes = changes_](const ReviewedCase& reviewed) {
        if (changes == changes_) display(reviewed);  // or else it is out of date
      },
      [this](const QString& cause) { report(cause); });
}

void VerdictBar::save(const Change& change, bool canBeUndone) {
  ++changes_;
  reviewer_ = context_.reviewer();
  const auto work = [folder = context_.workspace(), answer = *answer_, reviewer = reviewer_, change] {
    Workspace workspace(folder);
    ReviewStore reviews(workspace);
    auto reviewed = reviewOf(reviews, answer);
    if (reviewed.subject.id == 0) reviewed.subject = withAnswer(caseAbout(answer), answer);
    const Opinion before = reviewed.opinionOf(reviewer);
    const auto verdict =
        reviewed.revised({.reviewer = reviewer, .opinion = change(reviewed.subject, before)});
    return std::pair(reviews.record(reviewed.subject, verdict), before);
  };
  const QPointer sameAnswer(waiting_.get());
  const auto saved = [this, canBeUndone, sameAnswer](const std::pair<ReviewedCase, Opinion>& result) {
    if (sameAnswer == nullptr) return;
    if (canBeUndone) earlier_.push_back(result.second);
    failure_->hide();
    display(result.first);
  };
  // A failure is told even if another answer has been chosen by then.
  whenDone(QtConcurrent::run(&writer_, work), this, saved, [this, sameAnswer](const QString& cause) {
    report(tr("The verdict was not saved. %1").arg(cause));
    if (sameAnswer != nullptr && !rightAnswer_->text().isEmpty()) savedRightAnswer_.reset();
  });
}

void VerdictBar::undo() {
  save([opinion = earlier_.back()](const Case& /*subject*/, const Opinion& /*current*/) { return opinion; },
       false);
  earlier_.pop_back();
  undo_->setEnabled(!earlier_.empty());
}

void VerdictBar::display(const ReviewedCase& reviewed) {
  const Opinion opinion = reviewed.opinionOf(context_.reviewer());
  caseId_ = reviewed.subject.id;
  heading_->setText(!answer_ ? QString()
                    : opinion.outcome == Outcome::Open
                        ? (answer_->withheld.isEmpty() ? tr("Is it right? Alt+C, X, P, U")
                                                       : tr("Is its best candidate right?"))
                        : tr("Verdict saved"));
  buttons_->setVisible(answer_.has_value());
  buttons_->setOutcome(opinion.outcome);
  const bool isBeingTyped = isFailure(opinion.outcome) && rightAnswer_->text() != savedRightAnswer_;
  if (!isBeingTyped) rightAnswer_->setText(opinion.rightAnswer);
  savedRightAnswer_ = opinion.rightAnswer;
  correction_->setVisible(isFailure(opinion.outcome));
  undo_->setEnabled(!earlier_.empty());
}

void VerdictBar::report(const QString& cause) {
  failure_->setText(cause);
  failure_->show();
}

void VerdictBar::writeOwnQuestion() {
  if (conversation_ == nullptr) return;
  const ViewState& view = conversation_->viewport().view().state();
  if (!view.slice) return;
  askOwnQuestion(this, context_,
                 [stack = conversation_->viewport().stack(), slice = view.slice->index, window = view.window](
                     Workspace& workspace) { return caseAbout(workspace, stack->render(slice, window)); });
}

}  // namespace radask::ui
