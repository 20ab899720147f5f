#include "ui/upkeep/forget_dialogs.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>

#include "app/upkeep/forgetting/forgetting.h"
#include "inference/error.h"
#include "ui/review/dialogs/task_dialog.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

QString headingOf(const Forgetting& plan, bool namesHidden) {
  constexpr int mostListed = 5;
  const auto count = plan.patients.size();
  QStringList lines = namesHidden ? QStringList() : plan.patients.mid(0, mostListed);
  if (count > 1)
    lines.prepend(QObject::tr("%1 patients have this ID, with different names or birth dates.").arg(count));
  return lines.isEmpty() ? QObject::tr("One patient") : lines.join('\n');
}

void carryOut(QWidget* parent, TaskDialog& dialog, const PatientRemoval& removal, const PatientChoice& choice,
              LearnedModels models) {
  // It cannot be cancelled past a point, so the outcome goes to the window even if the dialog is closed.
  const auto outcome = std::make_shared<QPromise<Forgetting>>();
  outcome->start();
  const auto tell = [=](const Forgetting& gone) {
    removal.done();
    const auto advice = models == LearnedModels::Delete
                            ? QObject::tr("Those that learned from them are deleted.")
                            : QObject::tr("They can be deleted on the Models page.");
    inform(parent, joined({QObject::tr("Removed %1").arg(gone.removals()), gone.modelsText(),
                           gone.models.learned.isEmpty() ? QString() : advice},
                          "\n\n"));
  };
  whenDone(outcome->future(), parent, tell, [](const QString& /*shownByTheDialog*/) {});
  dialog.run(
      [=](Workspace& workspace, const TaskProgress& progress) {
        outcome->addResult(forget(workspace, choice, models, progress));
        outcome->finish();
        return true;
      },
      [](bool /*done*/) {});
}

void confirmPlan(QWidget* parent, const PatientRemoval& removal, const PatientChoice& choice,
                 const Forgetting& plan) {
  auto* dialog = new TaskDialog(parent, removal.workspaceFolder, QObject::tr("Remove a patient"),
                                QObject::tr("Remove for good"));
  auto* deletesModels = new QCheckBox(QObject::tr("Delete the models that learned from them too"));
  const bool anyLearned = !plan.models.learned.isEmpty();
  auto& form = dialog->form();
  form.setVerticalSpacing(12);
  form.addRow(plainLabel(headingOf(plan, removal.namesHidden), "heading"));
  form.addRow(plainLabel(QObject::tr("This removes %1").arg(plan.removals())));
  form.addRow(plainLabel(plan.modelsText()));
  form.addRow(deletesModels);
  form.setRowVisible(deletesModels, anyLearned);
  form.addRow(plainLabel(
      QObject::tr("It cannot be undone. Your own files, backups and exports stay as they are."), "muted"));
  auto* cancel = dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Cancel);
  cancel->setDefault(true);
  cancel->setFocus();
  QObject::connect(dialog, &TaskDialog::submitted, dialog, [=] {
    carryOut(parent, *dialog, removal, choice,
             deletesModels->isChecked() ? LearnedModels::Delete : LearnedModels::Keep);
  });
  dialog->open();
}

}  // namespace

void removePatient(QWidget* parent, const PatientRemoval& removal) {
  auto* dialog =
      new TaskDialog(parent, removal.workspaceFolder, QObject::tr("Remove a patient"), QObject::tr("Find"));
  auto* id = new QLineEdit;
  id->setObjectName("removedPatientId");
  id->setPlaceholderText(QObject::tr("As in their files, or in a table's patient column"));
  if (removal.namesHidden) id->setEchoMode(QLineEdit::Password);
  dialog->form().addRow(
      plainLabel(QObject::tr("You will see what would go before anything is removed."), "muted"));
  dialog->form().addRow(QObject::tr("Patient ID"), id);
  dialog->form().setRowVisible(id, removal.listed == 0);
  const auto find = [=] {
    const PatientChoice choice{
        .listed = removal.listed, .patientId = id->text().trimmed(), .mayBeSeveral = true};
    dialog->run(
        [choice](Workspace& workspace, const TaskProgress& progress) {
          auto plan = planForgetting(workspace, choice, progress);
          if (plan.isEmpty()) throw Error("The workspace holds nothing of that patient.");
          return plan;
        },
        [=](const Forgetting& plan) { confirmPlan(parent, removal, choice, plan); });
  };
  QObject::connect(dialog, &TaskDialog::submitted, dialog, find);
  id->setFocus();
  dialog->open();
  if (removal.listed != 0) find();
}

}  // namespace radask::ui
