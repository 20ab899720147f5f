#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QTreeView>

#include "tests/support/scratch_folder.h"
#include "tests/support/zip_writer.h"
#include "tests/ui/support/desk.h"
#include "tests/ui/support/phantom.h"
#include "ui/studies/imports.h"
#include "ui/studies/report_view.h"
#include "ui/studies/study_view.h"
#include "ui/studies/thumbnails.h"
#include "ui/tags/tag_model.h"
#include "ui/viewer/corner_text.h"

using namespace radask;
using namespace radask::test;

namespace {

QStringList textsOf(const QAbstractItemModel& model, const QList<int>& roles,
                    const QModelIndex& parent = {}) {
  QStringList texts;
  for (int row = 0; row < model.rowCount(parent); ++row) {
    for (int column = 0; column < model.columnCount(parent); ++column) {
      for (const int role : roles) texts << model.index(row, column, parent).data(role).toString();
    }
    texts << textsOf(model, roles, model.index(row, 0, parent));
  }
  return texts;
}

/// A desk that has imported two patients' studies, and a note that is not an image.
struct LibraryDesk : ScriptedDesk {
  ScratchFolder files;
  ui::StudyView& tree = find<ui::StudyView>();
  QAbstractItemModelTester tester{tree.model()};

  LibraryDesk() {
    Attributes chest{{"StudyDescription", "Chest"}, {"AccessionNumber", "A17"}, {"StudyDate", "20010203"}};
    writePhantom(files.path("in/a"), chest);
    chest.insert({{"SeriesInstanceUID", "1.1.2"}, {"SeriesNumber", "2"}, {"SeriesDescription", "Late"}});
    writePhantom(files.path("in/b"), chest);
    writePhantom(files.path("in/c"), {{"PatientName", "Roe^Richard"},
                                      {"PatientID", "P2"},
                                      {"Modality", "MR"},
                                      {"StudyInstanceUID", "1.2"},
                                      {"StudyDescription", "Head"},
                                      {"StudyDate", QDate::currentDate().toString("yyyyMMdd").toLatin1()},
                                      {"SeriesDescription", "T2"}});
    files.write("in/note.txt", "Not an image.");
    open(files.path("in"));
    waitUntil([this] { return says("36 added") && rows() == everything; });
  }

  static inline const QString everything = "Doe, Jane/Chest/Phantom/Late/Roe, Richard/Head/T2";
  [[nodiscard]] QString rows() const { return textsOf(*tree.model(), {Qt::DisplayRole}).join('/'); }

  void clickRow(const QString& title) {
    const auto* model = tree.model();
    const auto index = model->match(model->index(0, 0), Qt::DisplayRole, title, 1, Qt::MatchRecursive).at(0);
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualRect(index).center());
  }

  void openSeries(const QString& title) {
    const auto before = viewport().stack();
    clickRow(title);
    waitUntil([&] { return viewport().stack() != before && shownSeries() == title; });
  }

  [[nodiscard]] QString shownSeries() const {
    return view().slice ? view().slice->file->info().seriesDescription : "";
  }

  void attachReport() {
    trigger("Attach reports");
    choosePath(files.write("reports.csv", "accession,report\nA17,Mrs Doe has an effusion.\nA99,Nobody's.\n"));
    waitUntil([this] { return says("Attached 1 of 2 reports"); });
    find<QMessageBox>().accept();
    activate();
  }
};

}  // namespace

class StudiesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void importListsSkippedFilesAndAddsNothingTwice() {
    LibraryDesk desk;
    desk.click("1 skipped");
    QVERIFY(desk.find<QDialog>("skippedFiles")
                .findChild<QPlainTextEdit*>()
                ->toPlainText()
                .contains("note.txt: "));
    desk.window.open({desk.files.path("in")});
    QTRY_VERIFY(desk.says("0 added · 36 already here"));
    QCOMPARE(desk.rows(), LibraryDesk::everything);
  }

  void seriesThatWasOpenedEarlyGrowsToItsFullLength() {
    ScriptedDesk desk;
    const QTemporaryDir series;
    desk.window.open({series.path()});
    QTRY_VERIFY(desk.says("No images were found"));

    for (int z = 0; z < 300; ++z) ctSlice(z).write(series.filePath(QString::number(z)));
    desk.window.open({series.path()});
    QTRY_COMPARE(desk.view().sliceCount, 300);
  }

  void zipOpensAndSoDoesACopyOfItsImage() {
    ScriptedDesk desk;
    const QString loose = ctSlice(0).write(desk.folder.filePath("loose.dcm"));
    desk.open(writeZip(desk.folder.filePath("disc.zip"), {{"slice", contentsOf(loose)}}));
    const QString unpacked = desk.view().slice->file->path();
    QCOMPARE(contentsOf(unpacked), contentsOf(loose));
    desk.open(loose);
    QCOMPARE(desk.view().slice->file->path(), unpacked);
  }

  void importCanBeCancelled() {
    ScriptedDesk desk;
    auto& imports = desk.find<ui::Imports>();
    desk.window.open({writePhantom(desk.folder.filePath("ct"))});
    QVERIFY(desk.says("Looking for images"));
    desk.click("Cancel");
    QTRY_VERIFY(!imports.isRunning() && !desk.viewport().isOpening());
    QVERIFY(desk.says("Cancelled · 0 added"));
    QVERIFY(!desk.viewport().stack());
  }

  void seriesOpenByClickAndByArrowKeys() {
    LibraryDesk desk;
    desk.openSeries("T2");
    desk.openSeries("Phantom");
    Desk::press(Qt::Key_Right);
    QTRY_COMPARE(desk.shownSeries(), "Late");
    QCOMPARE(desk.tree.currentIndex().data().toString(), "Late");
    Desk::press(Qt::Key_Left);
    QTRY_COMPARE(desk.shownSeries(), "Phantom");
  }

  void seriesHaveThumbnails() {
    const LibraryDesk desk;
    const auto series =
        desk.tree.model()->index(0, 0, desk.tree.model()->index(0, 0, desk.tree.model()->index(0, 0)));
    const QRect square(desk.tree.visualRect(series).topLeft(),
                       QSize(ui::Thumbnails::side, ui::Thumbnails::side));
    QTRY_VERIFY(centreOf(desk.tree.viewport()->grab(square).toImage(), isWhite));  // the phantom's block
  }

  void searchAndFiltersNarrowTheTree() {
    const LibraryDesk desk;
    const QString roe = "Roe, Richard/Head/T2";
    Desk::press(QKeySequence::Find);
    QTest::keyClicks(QApplication::focusWidget(), "roe");
    QTRY_COMPARE(desk.rows(), roe);
    QTest::keyClicks(QApplication::focusWidget(), " chest");
    QTRY_VERIFY(desk.says("No study matches"));
    desk.find<QLineEdit>("search").clear();

    for (const auto& [filter, choice] : {std::pair("modality", "MR"), {"age", "7 days"}}) {
      QTRY_COMPARE(desk.rows(), LibraryDesk::everything);
      desk.find<QComboBox>(filter).setCurrentText(choice);
      QTRY_COMPARE(desk.rows(), roe);
      desk.find<QComboBox>(filter).setCurrentIndex(0);
    }
  }

  void reportShowsBesideItsOwnStudyOnly() {
    LibraryDesk desk;
    desk.attachReport();
    const auto& report = desk.find<ui::ReportView>();
    desk.openSeries("Late");
    QTRY_VERIFY(report.isVisible() && report.toPlainText().contains("effusion"));
    desk.openSeries("T2");
    QVERIFY(!report.isVisible());
    desk.click("Report");
    QTRY_COMPARE(desk.rows(), "Doe, Jane/Chest/Phantom/Late");
  }

  void removingClosesTheSeriesAndKeepsItsFiles() {
    LibraryDesk desk;
    desk.openSeries("T2");
    desk.trigger("Remove from workspace");
    desk.click("Remove");
    QTRY_COMPARE(desk.rows(), "Doe, Jane/Chest/Phantom/Late");
    QTRY_VERIFY(desk.says("Open an image and ask"));
    QVERIFY(QFile::exists(desk.files.path("in/c/0.dcm")));
  }

  void movedFilesAreLocated() {
    LibraryDesk desk;
    QVERIFY(QDir(desk.files.path()).rename("in/c", "moved"));
    desk.clickRow("T2");
    QTRY_VERIFY(desk.says("Locate moved files"));
    desk.trigger("Locate moved files");
    desk.choosePath(desk.files.path("moved"));
    QTRY_VERIFY(desk.says("12 found again"));
    desk.openSeries("T2");
  }

  void namesHideEverywhere() {
    LibraryDesk desk;
    desk.attachReport();
    QImage(8, 8, QImage::Format_RGB32).save(desk.files.path("Doe scans/Doe.png"));
    desk.open(desk.files.path("Doe scans/Doe.png"));
    QTRY_VERIFY(desk.rows().contains("Doe.png"));
    desk.openSeries("Late");
    desk.trigger("DICOM tags");

    const auto namesDoe = [&desk] {
      const auto corners = ui::cornerText(desk.view(), desk.find<ui::Viewer>().options().namesHidden);
      const QList<QStringList> places{
          textsOf(*desk.tree.model(), {Qt::DisplayRole, Qt::ToolTipRole, ui::StudyModel::DetailRole}),
          textsOf(desk.find<ui::TagModel>(), {Qt::DisplayRole, Qt::ToolTipRole}),
          corners.patient + corners.study + corners.series,
          {desk.find<ui::ReportView>().toPlainText()},
          {desk.window.windowTitle()}};
      QString verdicts;
      for (const auto& texts : places)
        verdicts += texts.filter(QRegularExpression("Doe|P1")).isEmpty() ? '-' : 'x';
      return verdicts;
    };
    QTRY_COMPARE(namesDoe(), "xxxx-");
    desk.click("Hide names");
    QCOMPARE(namesDoe(), "-----");

    const Desk reopened(desk.assistant, desk.folder.filePath("workspace"));
    QTRY_VERIFY(reopened.says("3 studies"));
    QVERIFY(textsOf(*reopened.find<ui::StudyView>().model(), {Qt::DisplayRole}).filter("Doe").isEmpty());
  }
};

RADASK_WINDOW_TEST_MAIN(StudiesTest)
#include "studies_test.moc"
