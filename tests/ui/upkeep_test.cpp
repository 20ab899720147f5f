#include <QLineEdit>
#include <QMessageBox>
#include <QTimer>

#include "app/paths.h"
#include "tests/support/review_folder.h"
#include "tests/support/tiny_model.h"
#include "tests/ui/support/desk.h"
#include "tests/ui/support/phantom.h"
#include "ui/desktop.h"
#include "ui/pages.h"
#include "ui/studies/study_view.h"

using namespace radask;
using namespace radask::test;

namespace {

template <typename Widget>
Widget* shown() {
  for (auto* widget : QApplication::allWidgets()) {
    if (auto* wanted = qobject_cast<Widget*>(widget); wanted != nullptr && wanted->window()->isVisible())
      return wanted;
  }
  return nullptr;
}

}  // namespace

class UpkeepTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aPatientGoesFromEveryPage() {
    ReviewFolder folder;
    ScriptedAssistant assistant;
    Desk desk(assistant, folder.workspace.path());
    desk.open(writePhantom(folder.path("scans")));
    folder.import("image,question,verdict\nscans/0.dcm,Why?,unanswerable\n");
    auto& pages = desk.find<ui::Pages>();
    const QPointer<QWidget> review = &pages.turnTo(ui::Page::review);
    pages.turnTo(ui::Page::read);
    auto& tree = desk.find<ui::StudyView>();
    waitUntil([&] { return desk.says("12 added") && tree.model()->rowCount() == 1; });
    tree.setCurrentIndex(tree.model()->index(0, 0));

    desk.trigger("Remove from workspace");
    waitUntil([&] { return desk.says("Doe, Jane (P1)"); });
    QVERIFY(desk.says("12 listed images, 1 case, 1 verdict, 1 kept picture and"));
    QCOMPARE(folder.verdicts().size(), 1U);
    desk.click("Remove for good");
    waitUntil([&] {
      return desk.says("Removed 12") && desk.says("No studies yet") && desk.says("Open an image and ask");
    });
    QVERIFY(review.isNull());
    QVERIFY(folder.verdicts().empty());
    QVERIFY(QFile::exists(folder.path("scans/0.dcm")));
  }

  void anUnknownIdRemovesNothing() {
    ScriptedDesk desk;
    desk.trigger("Remove a patient by ID");
    QTest::keyClicks(&desk.find<QLineEdit>("removedPatientId"), "P9");
    desk.click("Find");
    waitUntil([&] { return desk.says("nothing of that patient"); });
  }

  void aBackupIsMadeAndRestored() {
    const ScratchFolder folder;
    const auto workspace = folder.path("workspace");
    const auto backup = folder.path("backup.zip");
    std::shared_ptr<Restoration> ready;
    {
      ScriptedAssistant assistant;
      Workspace(workspace).setSetting("mark", "saved");
      Desk desk(assistant, workspace);
      desk.trigger("Back up");
      desk.choosePath(backup);
      waitUntil([&] { return desk.says("not de-identified"); });
      desk.click("OK");
      Workspace(workspace).setSetting("mark", "newer");
      connect(&desk.window, &ui::MainWindow::restorationReady, this,
              [&](const auto& restoration) { ready = restoration; });
      desk.trigger("Restore a backup");
      desk.choosePath(backup);
      desk.click("Restore and reopen");
      waitUntil([&] { return ready != nullptr; });
    }

    // The real program's loop: its first window closes for the restore, and the second tells of it.
    writeTinyModel(toPath(folder.path("tiny")));
    QString notice;
    QTimer user;
    user.callOnTimeout([&] {
      if (const auto* box = shown<QMessageBox>()) {
        notice = box->text();
        QApplication::quit();
      } else if (auto* window = shown<ui::MainWindow>(); window != nullptr && ready) {
        Q_EMIT window->restorationReady(std::exchange(ready, {}));
      }
    });
    user.start(50);
    ui::runDesktop({workspace, folder.path("tiny")}, {});
    QVERIFY2(notice.contains("The workspace as it was is in"), qPrintable(notice));
    QCOMPARE(Workspace(workspace).setting("mark"), "saved");
  }
};

RADASK_WINDOW_TEST_MAIN(UpkeepTest)
#include "upkeep_test.moc"
