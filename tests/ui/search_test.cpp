#include <QAbstractItemModelTester>
#include <QLineEdit>
#include <QListWidget>

#include "app/asking/picture_files.h"
#include "app/asking/workspace_assistant.h"
#include "app/jobs/running_job.h"
#include "app/paths.h"
#include "app/search/index_job.h"
#include "app/workspace/workspace.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/tiny_search_model.h"
#include "tests/ui/support/desk.h"
#include "tests/ui/support/phantom.h"
#include "ui/search/query_picture.h"
#include "ui/search/result_grid.h"
#include "ui/search/search_page.h"
#include "ui/search/similar_strip.h"

using namespace radask;
using test::waitUntil;

namespace {

struct SearchParts {
  explicit SearchParts(const QString& model)
      : settings{files.path("workspace"), model, {Device::Cpu, Precision::Fp32, 1}} {
    writePng(files.path("Doe John.png"), test::flatPicture(20));
    writePng(files.path("bright.png"), test::flatPicture(230));
    files.write("cases.csv",
                "image,caption,split\nDoe John.png,,train\nbright.png,bright <b>film</b>,test\n");
  }

  void index(const QStringList& sources) const {
    Workspace workspace(settings.workspace);
    const auto order = indexOrder(workspace, sources, settings.model, settings.runtime);
    RunningJob(workspace, JobStore(workspace).claimNew(order)).run(runIndexJob);
  }

  test::ScratchFolder files;
  Settings settings;
  WorkspaceAssistant assistant{settings};
};

struct SearchDesk : SearchParts, test::Desk {
  explicit SearchDesk(const QString& model) : SearchParts(model), Desk(assistant, settings.workspace) {}

  void indexCases() const { index({files.path("cases.csv")}); }

  template <typename Owner>
  [[nodiscard]] ui::ResultGrid& gridOf() const {
    return *find<Owner>().template findChild<ui::ResultGrid*>();
  }

  void searchFor(const QString& text) const {
    press(Qt::CTRL | Qt::Key_3);
    auto* words = find<ui::SearchPage>().findChild<QLineEdit*>();
    words->setText(text);
    QTest::keyClick(words, Qt::Key_Return);
  }
};

QString firstFileIn(const ui::ResultGrid& grid) {
  return grid.hits().empty() ? QString() : QFileInfo(grid.hits().front().item.path).fileName();
}

/// Waits until the tile has loaded.
QString wordsOfFirstTile(const ui::ResultGrid& grid) {
  const auto words = [&] { return grid.model()->index(0, 0).data(Qt::ToolTipRole); };
  waitUntil([&] { return words().isValid(); });
  return words().toString();
}

void clickFirstTile(const ui::ResultGrid& grid) {
  QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.visualRect(grid.model()->index(0, 0)).center());
}

}  // namespace

class SearchPagesTest : public QObject {
  Q_OBJECT

  test::ScratchFolder models_;
  QString model_ = fromPath(test::writeTinySearchModel(toPath(models_.path())));

 private Q_SLOTS:
  void anEmptyIndexSaysWhatToDoAndTheButtonFillsIt() {
    SearchDesk desk(model_);
    desk.open(test::writePhantom(desk.files.path("ct")));
    waitUntil([&] { return desk.says("Nothing is indexed yet"); });
    desk.searchFor("bright");
    desk.click("Index my studies");
    QTRY_VERIFY_WITH_TIMEOUT(desk.says("12 pictures in the index"),
                             120'000);  // the worker yields to other tests
    waitUntil([&] { return desk.gridOf<ui::SearchPage>().hits().size() == 1; });
  }

  void wordsFindPicturesAndAResultOpens() {
    SearchDesk desk(model_);
    desk.indexCases();
    desk.searchFor("bright");
    const auto& grid = desk.gridOf<ui::SearchPage>();
    const QAbstractItemModelTester tester(grid.model());
    waitUntil([&] { return firstFileIn(grid) == "bright.png"; });
    QVERIFY(wordsOfFirstTile(grid).contains("&lt;b&gt;film"));
    QVERIFY(wordsOfFirstTile(grid).contains("test · cases.csv"));
    clickFirstTile(grid);
    waitUntil([&] { return desk.shownSlice() == 0; });
    QCOMPARE(desk.viewport().shown().source->path(0), desk.files.path("bright.png"));

    desk.searchFor("  ");
    QVERIFY(grid.hits().empty());
  }

  void theStripFollowsThePictureAndOpensACaseBesideIt() {
    SearchDesk desk(model_);
    desk.indexCases();
    const auto& strip = desk.gridOf<ui::SimilarStrip>();
    for (const auto& [brightness, nearest] : {std::pair(240, "bright.png"), {10, "Doe John.png"}}) {
      const auto query = desk.files.path(QString("query%1.png").arg(brightness));
      writePng(query, test::flatPicture(brightness));
      desk.open(query);
      waitUntil([&] { return firstFileIn(strip) == nearest; });
    }
    QVERIFY(wordsOfFirstTile(strip).contains("Doe John"));
    desk.click("Hide names");
    QVERIFY(!wordsOfFirstTile(strip).contains("Doe"));

    clickFirstTile(strip);
    const auto& beside = *desk.find<ui::Viewer>().viewports()[1];
    waitUntil([&] { return beside.view().state().slice != nullptr; });
    QVERIFY(beside.isVisible());
    QCOMPARE(beside.shown().source->path(0), desk.files.path("Doe John.png"));
    QCOMPARE(desk.viewport().shown().source->path(0), desk.files.path("query10.png"));
  }

  void aDrawnRegionIsSearchedAndResultsGoToReview() {
    SearchDesk desk(model_);
    desk.indexCases();
    writePng(desk.files.path("thirds.png"), {3, 1, 1, {20, 20, 230}});
    desk.open(desk.files.path("thirds.png"));
    desk.click("Open in Search");
    const auto& grid = desk.gridOf<ui::SearchPage>();
    auto& picture = desk.find<ui::QueryPicture>();
    waitUntil([&] { return picture.isVisible() && !grid.hits().empty(); });
    for (const auto& [from, to, nearest] : {std::tuple(0, 170, "Doe John.png"), {175, 259, "bright.png"}}) {
      QTest::mousePress(&picture, Qt::LeftButton, {}, {from, 1});
      QTest::mouseRelease(&picture, Qt::LeftButton, {}, {to, 259});
      waitUntil([&] { return firstFileIn(grid) == nearest; });
    }
    const auto* captions = desk.find<ui::SearchPage>().findChild<QListWidget*>();
    waitUntil([&] { return captions->count() == 1; });
    QVERIFY(captions->item(0)->text().endsWith("bright <b>film</b>"));

    desk.click("Review these");
    waitUntil([] { return QApplication::activeModalWidget() != nullptr; });
  }
};

RADASK_WINDOW_TEST_MAIN(SearchPagesTest)
#include "search_test.moc"
