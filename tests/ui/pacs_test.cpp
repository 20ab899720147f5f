#include <QAbstractItemModelTester>
#include <QLineEdit>

#include "app/workspace/workspace.h"
#include "tests/app/pacs/local_pacs.h"
#include "tests/app/pacs/relay.h"
#include "tests/ui/support/desk.h"
#include "ui/pacs/found_studies_view.h"

using namespace radask;
using namespace radask::test;

namespace {

struct PacsDesk : ScriptedDesk {
  void type(const QString& field, const QString& text) const {
    auto& edit = find<QLineEdit>(field);
    edit.selectAll();
    QTest::keyClicks(&edit, text);
  }

  [[nodiscard]] QString rows() const {
    const auto& view = find<ui::FoundStudiesView>();
    QStringList cells;
    for (const auto* row : view.findItems({}, Qt::MatchContains)) {
      for (int column = 0; column < view.columnCount(); ++column) {
        if (!view.isColumnHidden(column)) cells << row->text(column);
      }
    }
    return cells.join(' ').simplified();
  }
};

}  // namespace

class PacsWindowTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void fromANewServerToAnOpenStudy() {
    const LocalPacs pacs;
    PacsDesk desk;
    desk.trigger("PACS");
    const QAbstractItemModelTester tester(desk.find<ui::FoundStudiesView>().model());
    QTRY_VERIFY(desk.says("Add a server first"));
    desk.click("Add a server");
    desk.type("serverName", "Main");
    desk.type("host", "127.0.0.1");
    desk.type("port", QString::number(pacs.server.port));
    desk.click("Test");
    QTRY_VERIFY(desk.says("refused the association"));
    desk.type("called", "ARCHIVE");
    desk.click("Test");
    QTRY_VERIFY(desk.says("answered"));
    desk.click("Save");
    QTRY_VERIFY(desk.says("Fill in what you know"));

    desk.type("patientName", "Doe");
    QTest::keyClick(&desk.find<QLineEdit>("patientName"), Qt::Key_Return);
    QTRY_COMPARE(desk.rows(), "Doe, Jane P1 2024-03-31 Chest A17");
    desk.click("Retrieve");
    waitUntil(
        [&] { return desk.rows().endsWith("Done: 12 images") && desk.view().slice && desk.says("1 study"); });
    QCOMPARE(desk.viewport().stack()->size(), 12);
    desk.trigger("Hide names");
    QCOMPARE(desk.rows(), "2024-03-31 Chest Done: 12 images");
  }

  void aStalledRetrievalIsStoppedAndTriedAgain() {
    Relay relay(Relay::Fault::Stall, 30'000);
    const LocalPacs pacs({"--disable-get"}, relay.port());
    PacsDesk desk;
    Workspace workspace(desk.folder.filePath("workspace"));
    auto server = pacs.server;
    server.timeoutSeconds = 3600;
    relay.leadTo(server.listenPort);
    SavedServers(workspace).save(server);
    desk.trigger("PACS");
    QTRY_VERIFY(desk.says("Fill in what you know"));
    desk.type("patientId", "P1");
    QTest::keyClick(&desk.find<QLineEdit>("patientId"), Qt::Key_Return);
    desk.click("Retrieve");
    // The server's count comes on another connection, and the images may stall before it does.
    waitUntil([&] { return desk.rows().contains(" of 13") || desk.rows().contains(" so far"); });
    desk.click("Stop");
    waitUntil([&] {
      return desk.rows().contains("Incomplete") && desk.says("Cancelled. Images that arrived whole");
    });
    desk.click("Retrieve");
    waitUntil([&] { return desk.rows().endsWith("Done: 12 images"); });
  }
};

RADASK_WINDOW_TEST_MAIN(PacsWindowTest)
#include "pacs_test.moc"
