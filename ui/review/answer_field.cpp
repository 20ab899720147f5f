#include "ui/review/answer_field.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>

#include "app/review/known_answers.h"
#include "ui/studies/in_workspace.h"
#include "ui/when_done.h"

namespace radask::ui {

AnswerField::AnswerField(QString workspaceFolder, const QString& name, const QString& placeholder)
    : workspaceFolder_(std::move(workspaceFolder)) {
  setAccessibleName(name);
  setPlaceholderText(placeholder);
  setToolTip(tr("Left and right are the patient's, unless you write “image left”."));
  auto* completer = new QCompleter(QStringList(), this);
  completer->setCaseSensitivity(Qt::CaseInsensitive);
  completer->setFilterMode(Qt::MatchContains);
  setCompleter(completer);
}

bool AnswerField::event(QEvent* event) {
  if (event->type() == QEvent::FocusIn && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)
    loadCompletions();
  if (event->type() == QEvent::ShortcutOverride && completer()->popup()->isVisible() &&
      static_cast<QKeyEvent*>(event)->modifiers() == Qt::NoModifier) {
    event->accept();  // Esc and the page keys are the list's
    return true;
  }
  // With no typing to undo, the key is left to undo a verdict.
  const bool leavesUndo = event->type() == QEvent::ShortcutOverride && !isUndoAvailable() &&
                          static_cast<QKeyEvent*>(event)->matches(QKeySequence::Undo);
  return !leavesUndo && QLineEdit::event(event);
}

void AnswerField::loadCompletions() {
  auto* model = static_cast<QStringListModel*>(completer()->model());
  whenDone(
      inWorkspace(workspaceFolder_, answersToOffer), model,
      [model](const QStringList& answers) {
        if (answers != model->stringList()) model->setStringList(answers);
      },
      [](const QString& /*cause*/) { /* an answer can be typed without them */ });
}

}  // namespace radask::ui
