#include "ui/review/desk/details_form.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QVBoxLayout>

#include "app/review/review_store.h"
#include "ui/review/answer_field.h"
#include "ui/studies/in_workspace.h"
#include "ui/when_done.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

DetailsForm::DetailsForm(QString workspaceFolder, QWidget& scope)
    : workspaceFolder_(std::move(workspaceFolder)),
      rightAnswer_(new AnswerField(workspaceFolder_, tr("Right answer"),
                                   tr("Right answer (A). Enter marks it wrong."))),
      cause_(new QComboBox),
      note_(new QPlainTextEdit) {
  cause_->setAccessibleName(tr("Cause"));
  cause_->setEditable(true);
  cause_->setInsertPolicy(QComboBox::NoInsert);
  cause_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  cause_->lineEdit()->setPlaceholderText(tr("Cause (1 to 7), or your own (8)"));
  note_->setAccessibleName(tr("Note"));
  note_->setPlaceholderText(tr("Note (N). Esc gives the keys back."));
  note_->setTabChangesFocus(true);
  note_->setFixedHeight(56);

  QStringList legend;
  for (const QString cause : usualCauses) {
    addKey(scope, tr("Cause: %1").arg(cause), static_cast<Qt::Key>(Qt::Key_1 + legend.size()),
           [this, cause] { cause_->setEditText(cause_->currentText() == cause ? QString() : cause); });
    legend << QString("%1 %2").arg(legend.size() + 1).arg(cause).replace(' ', QChar::Nbsp);
  }
  addKey(scope, tr("Type a cause"), Qt::Key_8, [this] { cause_->setFocus(Qt::ShortcutFocusReason); });
  addKey(scope, tr("Type the right answer"), Qt::Key_A,
         [this] { rightAnswer_->setFocus(Qt::ShortcutFocusReason); });
  addKey(scope, tr("Type a note"), Qt::Key_N, [this] { note_->setFocus(); });
  offerCauses({});

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  for (auto* row : QWidgetList{rightAnswer_, cause_, plainLabel(legend.join(" · "), "caption"), note_})
    layout->addWidget(row);
  connect(rightAnswer_, &QLineEdit::returnPressed, this, [this] {
    if (!rightAnswer_->text().trimmed().isEmpty()) Q_EMIT corrected();
  });
}

void DetailsForm::addKey(QWidget& scope, const QString& text, Qt::Key key, const std::function<void()>& run) {
  addCommand(scope, {.text = text, .key = key}, [this, run] {
    if (isVisible()) run();
  });
}

void DetailsForm::setOpinion(const Opinion& opinion) {
  if (const QString last = cause_->currentText().trimmed(); !last.isEmpty() && cause_->findText(last) < 0)
    cause_->addItem(last);
  rightAnswer_->setText(opinion.rightAnswer);
  cause_->setEditText(opinion.cause);
  note_->setPlainText(opinion.note);
}

Opinion DetailsForm::fill(Opinion opinion) const {
  opinion.rightAnswer = rightAnswer_->text();
  opinion.cause = cause_->currentText();
  opinion.note = note_->toPlainText();
  return opinion;
}

void DetailsForm::showEvent(QShowEvent* /*event*/) {
  if (cause_->count() > std::ssize(usualCauses)) return;
  whenDone(
      inWorkspace(workspaceFolder_, [](Workspace& workspace) { return ReviewStore(workspace).causes(); }),
      this, [this](const QStringList& causes) { offerCauses(causes); },
      [](const QString& /*cause*/) { /* a cause can be typed without them */ });
}

void DetailsForm::offerCauses(const QStringList& causes) {
  auto all = QStringList(usualCauses.begin(), usualCauses.end()) + causes;
  all.removeDuplicates();
  if (all.size() <= cause_->count()) return;
  const QString typed = cause_->currentText();
  cause_->addItems(all.sliced(cause_->count()));
  cause_->setEditText(typed);
}

}  // namespace radask::ui
