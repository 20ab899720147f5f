#include "ui/review/dialogs/table_dialogs.h"

#include <ranges>

#include <QCheckBox>
#include <QLineEdit>

#include "app/format.h"
#include "app/review/freezing/freezing.h"
#include "app/review/tables/verdict_export.h"
#include "app/review/tables/verdict_import.h"
#include "inference/error.h"
#include "ui/review/dialogs/task_dialog.h"
#include "ui/review/review_context.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

/// Starts at once; the button is for trying again.
template <typename Work, typename Use>
void runOnFile(QWidget* parent, const ReviewContext& context, const QString& title, const QString& path,
               const Work& work, const Use& use) {
  auto* dialog = new TaskDialog(parent, context.workspace(), title, QObject::tr("Try again"));
  dialog->form().addRow(plainLabel(path));
  QObject::connect(dialog, &TaskDialog::submitted, dialog, [dialog, work, use] { dialog->run(work, use); });
  dialog->open();
  dialog->run(work, use);
}

QString importOrThrow(Workspace& workspace, const QString& path, const QString& reviewer,
                      const TaskProgress& progress) {
  const auto result =
      importVerdicts(workspace, path, reviewer,
                     std::bind_front(progress, QObject::tr("Reading the rows and their pictures")));
  if (result.badRows.empty()) return result.summary();
  QStringList lines{result.summary()};
  for (const auto& row : result.badRows | std::views::take(5))
    lines << QString(row.cause).remove(path + ", ");
  if (result.badRows.size() > 5) lines << QObject::tr("And more.");
  throw Error("{}", lines.join('\n'));
}

QString describeFrozen(const QString& name, const FreezeReport& report) {
  return joined(
      QStringList(
          QObject::tr(
              "Froze %1 training, %2 validation and %3 test questions as “%4”. The Train page lists it.")
              .arg(report.counts.at(Split::Training))
              .arg(report.counts.at(Split::Validation))
              .arg(report.counts.at(Split::Test))
              .arg(name)) +
          report.omissions(),
      "\n");
}

}  // namespace

void importTable(QWidget* parent, ReviewContext& context, const std::function<void()>& imported) {
  choosePaths(parent, QObject::tr("Import verdicts: a table, or a bundle's manifest.json"),
              QFileDialog::ExistingFile, [=, &context](const QStringList& paths) {
                runOnFile(
                    parent, context, QObject::tr("Import verdicts"), paths.front(),
                    [path = paths.front(), reviewer = context.reviewer()](Workspace& workspace,
                                                                          const TaskProgress& progress) {
                      return importOrThrow(workspace, path, reviewer, progress);
                    },
                    [=](const QString& summary) {
                      imported();
                      inform(parent, summary);
                    });
              });
}

void exportTable(QWidget* parent, ReviewContext& context) {
  auto* dialog = new TaskDialog(parent, context.workspace(), QObject::tr("Export all verdicts"),
                                QObject::tr("Save as…"));
  auto* keepsIdentity = new QCheckBox(QObject::tr("Keep paths, patients and the names in notes"));
  dialog->form().addRow(plainLabel(
      QObject::tr("One table, which points to this workspace's pictures. For another site, export a bundle."),
      "muted"));
  dialog->form().addRow(keepsIdentity);
  const auto write = [=](const QString& path) {
    const ExportOptions options{.keepsIdentity = keepsIdentity->isChecked()};
    dialog->run([=](Workspace& workspace,
                    const TaskProgress& /*progress*/) { return exportVerdicts(workspace, path, options); },
                [=](int count) {
                  inform(parent,
                         QObject::tr("Wrote %1 to %2.").arg(counted(count, "verdict", "verdicts"), path));
                });
  };
  QObject::connect(dialog, &TaskDialog::submitted, dialog, [=] {
    chooseNewFile(dialog, QObject::tr("Save as .xlsx, .csv, .tsv or .jsonl"), "verdicts.xlsx", write);
  });
  dialog->open();
}

void freezeSet(QWidget* parent, ReviewContext& context, const Filter& filter) {
  auto* dialog =
      new TaskDialog(parent, context.workspace(), QObject::tr("Freeze a data set"), QObject::tr("Freeze"));
  auto* name = new QLineEdit("reviews-" + QDateTime::currentDateTime().toString("yyyy-MM-dd-HHmm"));
  name->setObjectName("setName");
  auto* failuresOnly = new QCheckBox(QObject::tr("Failures only, without the confirmed answers"));
  dialog->form().addRow(
      plainLabel(QObject::tr("A frozen set never changes. Each patient keeps one split in every set, so that "
                             "a model is not scored on what it learned."),
                 "muted"));
  dialog->form().addRow(QObject::tr("Name"), name);
  dialog->form().addRow(QObject::tr("From"),
                        plainLabel(describe(filter) + QObject::tr(" (as filtered under Analysis)")));
  dialog->form().addRow(QString(), failuresOnly);
  QObject::connect(dialog, &TaskDialog::submitted, dialog, [=] {
    const QString chosen = name->text().trimmed();
    dialog->run(
        [chosen, wanted = failuresOnly->isChecked() ? failuresOf(filter) : filter](
            Workspace& workspace, const TaskProgress& progress) {
          return freeze(workspace, chosen, wanted,
                        std::bind_front(progress, QObject::tr("Looking for copies of pictures")));
        },
        [parent, chosen](const FreezeReport& report) { inform(parent, describeFrozen(chosen, report)); });
  });
  name->selectAll();
  name->setFocus();
  dialog->open();
}

}  // namespace radask::ui
