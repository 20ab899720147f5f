#include <QComboBox>
#include <QMenu>
#include <QSplitter>
#include <QTextBlock>

#include "tests/support/scratch_folder.h"
#include "tests/ui/support/desk.h"
#include "tests/ui/support/phantom.h"
#include "ui/help/manual_window.h"
#include "ui/jobs/job_monitor.h"
#include "ui/read/recent_menu.h"
#include "ui/studies/study_browser.h"

using namespace radask;
using namespace radask::test;

namespace {

/// Once the menu has been opened and has loaded.
QAction& firstRecent(const Desk& desk) {
  auto& menu = desk.find<ui::RecentMenu>();
  Q_EMIT menu.aboutToShow();
  waitUntil([&] { return menu.actions().front()->text() != "…"; });
  return *menu.actions().front();
}

}  // namespace

class MenusTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aRecentSeriesOpensInALaterRunAndLeavesNoName() {
    const ScratchFolder folder;
    ScriptedAssistant assistant;
    QDir().mkpath(folder.path("workspace"));
    {
      Desk desk(assistant, folder.path("workspace"));
      QVERIFY(!firstRecent(desk).isEnabled());
      desk.open(writePhantom(folder.path("Doe")));
      waitUntil([&] { return desk.says("12 added"); });
    }
    QVERIFY(!contentsOf(folder.path("workspace/desktop.ini")).contains("Doe"));

    Desk desk(assistant, folder.path("workspace"));
    QCOMPARE(firstRecent(desk).text(), "Doe, Jane · Study · Phantom");
    desk.trigger("Hide names");
    QCOMPARE(firstRecent(desk).text(), "Patient 1 · Study · Phantom");
    Desk::press(Qt::CTRL | Qt::Key_2);
    firstRecent(desk).trigger();
    waitUntil([&] { return desk.shownSlice() == 6 && desk.viewport().isVisible(); });
  }

  void theLayoutIsRemembered() {
    const ScratchFolder folder;
    ScriptedAssistant assistant;
    const auto columnsOf = [](const Desk& desk) {
      return qobject_cast<QSplitter*>(desk.find<ui::StudyBrowser>().parentWidget());
    };
    {
      Desk desk(assistant, folder.path());
      columnsOf(desk)->setSizes({300, 500, 500});
      Q_EMIT columnsOf(desk)->splitterMoved(0, 0);
      Desk::press(Qt::CTRL | Qt::Key_B);
    }
    const Desk desk(assistant, folder.path());
    QVERIFY(desk.find<ui::StudyBrowser>().isHidden());
    QCOMPARE_GE(columnsOf(desk)->sizes().back(), 500);
  }

  void settingsAreStoredAndOptionsOverrideThem() {
    const ScratchFolder folder;
    ScriptedAssistant assistant;
    Desk desk(assistant, folder.path());
    bool changed = false;
    connect(&desk.window, &ui::MainWindow::settingsChanged, this, [&] { changed = true; });
    Desk::press(Qt::CTRL | Qt::Key_Comma);
    desk.find<QComboBox>("precision").setCurrentIndex(2);
    desk.click("Save");
    QVERIFY(changed);
    const ui::Preferences stored(folder.path());
    QCOMPARE(stored.runtime().precision, Precision::Int8);
    QCOMPARE(stored.runtime({.precision = Precision::Fp32}).precision, Precision::Fp32);
    QCOMPARE(stored.runtime({.device = Device::Cuda}).precision, Precision::Auto);
    QCOMPARE(ui::JobMonitor(folder.path(), stored.runtime(), nullptr).runtime().precision, Precision::Auto);
  }

  void theKeySheetFollowsThePage() {
    ScriptedDesk desk;
    Desk::press(Qt::Key_F2);
    waitUntil([&] { return desk.says("Rotate clockwise") && desk.says("Ctrl+4"); });
    QVERIFY(!desk.says("Draw boxes"));
    QApplication::activeModalWidget()->close();
    desk.activate();
    Desk::press(Qt::CTRL | Qt::Key_2);
    desk.trigger("Keys");
    waitUntil([&] { return desk.says("Draw boxes"); });
    QVERIFY(!desk.says("Rotate clockwise"));
  }

  void everyLinkOfTheManualLeadsSomewhere() {
    ScriptedDesk desk;
    Desk::press(Qt::Key_F1);
    auto& manual = desk.find<ui::ManualWindow>();
    QList<QUrl> links{manual.source()};
    for (qsizetype place = 0; place < links.size(); ++place) {
      const QUrl link = links[place];
      QVERIFY2(QFile::exists(link.toLocalFile()), qPrintable(link.toString()));
      if (!link.path().endsWith(".md")) continue;
      manual.setSource(link);
      bool isFound = !link.hasFragment();
      for (auto block = manual.document()->begin(); block.isValid(); block = block.next()) {
        for (const auto& run : block.textFormats()) {
          isFound |= run.format.anchorNames().contains(link.fragment());
          const QUrl target = link.resolved(run.format.anchorHref());
          if (target.isLocalFile() && !links.contains(target)) links << target;
        }
      }
      QVERIFY2(isFound, qPrintable(link.toString()));
    }
    QCOMPARE_GT(links.size(), 20);
  }

  void aboutTellsTheVersions() {
    ScriptedDesk desk;
    desk.trigger("About radask");
    waitUntil([&] { return desk.says(QString("qt: ") + qVersion()); });
  }
};

RADASK_WINDOW_TEST_MAIN(MenusTest)
#include "menus_test.moc"
