#include "ui/review/dialogs/own_question.h"

#include "app/review/own_question.h"
#include "ui/review/answer_field.h"
#include "ui/review/dialogs/task_dialog.h"
#include "ui/review/review_context.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

void askOwnQuestion(QWidget* parent, ReviewContext& context, const std::function<Case(Workspace&)>& picture) {
  auto* dialog =
      new TaskDialog(parent, context.workspace(), QObject::tr("Your own question"), QObject::tr("Save"));
  auto* question = new QLineEdit;
  auto* answer = new AnswerField(context.workspace(), QObject::tr("Answer"), {});
  dialog->form().addRow(plainLabel(
      QObject::tr("About the picture on screen. It goes into the next set that you freeze."), "muted"));
  dialog->form().addRow(QObject::tr("Question"), question);
  dialog->form().addRow(QObject::tr("Answer"), answer);
  QObject::connect(dialog, &TaskDialog::submitted, dialog, [=, reviewer = context.reviewer()] {
    dialog->run(
        [picture, reviewer, asked = question->text(), answered = answer->text()](
            Workspace& workspace, const TaskProgress& /*progress*/) {
          return recordOwnQuestion(workspace, picture(workspace), asked, answered, reviewer);
        },
        [](qint64 /*caseId*/) {});
  });
  question->setFocus();
  dialog->open();
}

}  // namespace radask::ui
