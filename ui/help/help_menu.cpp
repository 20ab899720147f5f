#include "ui/help/help_menu.h"

#include <QtConcurrentRun>

#include "app/about.h"
#include "ui/help/key_sheet.h"
#include "ui/help/manual_window.h"
#include "ui/pages.h"
#include "ui/when_done.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/dialogs.h"

namespace radask::ui {
namespace {

QString aboutText(const Runtime& runtime) {
  QString text =
      HelpMenu::tr("radask is for research, not for diagnosis. Put these lines in a bug report:\n");
  for (const auto& [name, value] : aboutThisProgram(runtime)) text += '\n' + name + ": " + value;
  return text;
}

}  // namespace

HelpMenu::HelpMenu(Pages& pages, const Runtime& runtime) : QMenu(tr("Help"), &pages) {
  addAction(addCommand(pages, {.text = tr("Manual"), .key = Qt::Key_F1}, [this, &pages] {
    if (manual_ == nullptr) manual_ = new ManualWindow(&pages);
    manual_->show();
    manual_->activateWindow();
  }));
  addAction(addCommand(pages, {.text = tr("Keys"), .key = Qt::Key_F2},
                       [&pages] { keySheet(pages.current())->open(); }));
  addAction(tr("About radask"), this, [&pages, runtime] {
    const auto tell = [&pages](const QString& text) { inform(&pages, text); };
    whenDone(QtConcurrent::run(aboutText, runtime), &pages, tell, tell);  // finding a GPU can take seconds
  });
}

}  // namespace radask::ui
