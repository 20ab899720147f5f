#include <QCheckBox>
#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QTest>

#include "app/imaging/image_file.h"
#include "app/tables/table.h"
#include "tests/app/export/planted.h"
#include "tests/support/pattern_picture.h"
#include "tests/support/review_folder.h"
#include "tests/ui/support/desk.h"
#include "tests/ui/support/phantom.h"
#include "ui/export/mask_canvas.h"

namespace radask {
namespace {

using test::waitUntil;

template <typename Widget>
Widget& awaited(const test::Desk& desk) {
  waitUntil([&] { return desk.window.findChild<Widget*>() != nullptr; });
  return desk.find<Widget>();
}

QImage copyFigure(test::Desk& desk) {
  QGuiApplication::clipboard()->clear();
  desk.trigger("Copy the view");
  waitUntil([] { return !QGuiApplication::clipboard()->image().isNull(); });
  return QGuiApplication::clipboard()->image();
}

void saveAs(test::Desk& desk, const QString& path) {
  awaited<QFileDialog>(desk);
  desk.choosePath(path);
  waitUntil([&] { return QFile::exists(path); });
}

/// Over the left half of the picture.
void dragMask(test::Desk& desk) {
  auto& canvas = awaited<ui::MaskCanvas>(desk);
  waitUntil([&] {
    QTest::mousePress(&canvas, Qt::LeftButton, {}, {1, 1});
    QTest::mouseRelease(&canvas, Qt::LeftButton, {}, {canvas.width() / 2, canvas.height() - 1});
    return !canvas.masks().isEmpty();
  });
  desk.click("Mask and release");
}

class ExportTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aFigureShowsTheViewAsItIs() {
    test::ScriptedDesk desk;
    desk.open(test::writePhantom(desk.folder.filePath("ct"), {{"SOPClassUID", "1.2.840.10008.5.1.4.1.1.2"}}));
    const auto plain = copyFigure(desk);
    QCOMPARE(plain.width(), 2100);
    QVERIFY(!test::centreOf(plain, test::isColoured));

    desk.ask("Which organ?");
    waitUntil([&] { return desk.view().shownHeat() != nullptr; });
    const auto answered = copyFigure(desk);
    QCOMPARE_GT(answered.height(), plain.height() + 100);
    const auto mapCentre = [](const QImage& figure) {
      return *test::centreOf(figure.copy(0, 0, 2100, 2100), test::isColoured) / 2100;
    };
    QVERIFY(mapCentre(answered).x() < 0.48 && mapCentre(answered).y() < 0.4);
    desk.trigger("Flip left to right");
    QVERIFY(qAbs(mapCentre(copyFigure(desk)).x() + mapCentre(answered).x() - 1) < 0.01);
  }

  void aPictureFileIsMaskedBeforeItBecomesAFigure() {
    test::ScriptedDesk desk;
    test::writePattern(desk.folder.filePath("photo.png"), 1);
    desk.open(desk.folder.filePath("photo.png"));
    desk.trigger("Save the view");
    dragMask(desk);
    saveAs(desk, desk.folder.filePath("figure.png"));
    const QImage figure(desk.folder.filePath("figure.png"));
    const auto lit =
        test::centreOf(figure.copy(0, 0, 2100, 2000), [](QRgb pixel) { return qGray(pixel) > 0; });
    QVERIFY(qAbs(lit->x() / 2100 - 0.75) < 0.02);
    QCOMPARE(copyFigure(desk).pixel(500, 500), figure.pixel(500, 500));  // nobody is asked twice
  }

  void dicomKeepsTheIdentityOnlyAfterAQuestion() {
    test::ScriptedDesk desk;
    desk.open(test::plantedCt(1).write(desk.folder.filePath("1.dcm")));
    desk.trigger("Save as DICOM…");
    saveAs(desk, desk.folder.filePath("removed.dcm"));
    QCOMPARE(test::leaksIn(test::contentsOf(desk.folder.filePath("removed.dcm"))), QByteArrayList());
    desk.trigger("Save as DICOM with");
    desk.click("Keep the identity");
    saveAs(desk, desk.folder.filePath("kept.dcm"));
    QCOMPARE(ImageFile::open(desk.folder.filePath("kept.dcm"))->info().patientId, "KX4471902");
  }

  void aBundleAndATableGoOutAndComeIn() {
    test::ReviewFolder home(1);
    home.import("image,question,verdict,note,patient\n0.png,Q?,wrong,Ask Quixley,Quixley");
    test::ScriptedAssistant assistant;
    {
      test::Desk desk(assistant, home.workspace.path());
      desk.press(Qt::CTRL | Qt::Key_2);
      desk.click("Export bundle");
      waitUntil([&] { return desk.says("1 may have burned-in text"); });
      desk.click("Look at them");
      dragMask(desk);
      waitUntil([&] { return desk.says("none is held back"); });
      auto& folder = desk.find<QLineEdit>("bundleFolder");
      folder.setText(home.path());
      QTest::keyClick(&folder, Qt::Key_Return);
      waitUntil([&] { return desk.says("never replaces"); });
      folder.setText(home.path("bundle"));
      QTest::keyClick(&folder, Qt::Key_Return);
      waitUntil([&] { return desk.says("Pictures: 1."); });
      desk.click("OK");

      desk.click("Export table");
      desk.click("Save as");
      saveAs(desk, home.path("table.xlsx"));
      QCOMPARE(readTable(home.path("table.xlsx"), {"note"}).at(0).cells["note"], "Ask [removed]");
    }
    test::ScriptedDesk away;
    away.press(Qt::CTRL | Qt::Key_2);
    away.click("Import");
    away.choosePath(home.path("bundle/manifest.json"));
    waitUntil([&] { return away.says("Added 1 of 1"); });
  }
};

}  // namespace
}  // namespace radask

RADASK_WINDOW_TEST_MAIN(radask::ExportTest)
#include "export_test.moc"
