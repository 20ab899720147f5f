#include <QAbstractItemModelTester>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QTreeView>

#include "tests/ui/support/desk.h"
#include "tests/ui/support/phantom.h"
#include "ui/tags/tag_model.h"
#include "ui/tags/tag_window.h"
#include "ui/viewer/corner_text.h"
#include "ui/viewer/preset_dialog.h"

using namespace radask;
using namespace radask::test;

namespace {

/// A desk with the phantom open at its middle slice, 6.
struct PhantomDesk : ScriptedDesk {
  PhantomDesk() { open(writePhantom(folder.filePath("ct"))); }

  [[nodiscard]] QPointF at(double column, double row) const {
    return view().transform.imageToView().map(QPointF(column, row));
  }
  [[nodiscard]] int shadeAt(double column, double row) const {
    const QImage image = framebuffer();
    return qGray(image.pixel((at(column, row) * image.devicePixelRatio()).toPoint()));
  }
  /// Left, top, right and bottom.
  [[nodiscard]] QString letters() const {
    QString all;
    for (const auto edge : {Qt::LeftEdge, Qt::TopEdge, Qt::RightEdge, Qt::BottomEdge})
      all += ui::lettersAt(edge, view());
    return all;
  }
  [[nodiscard]] QString viewCorner() const { return ui::cornerText(view(), false).view.join('|'); }
};

QSize extentOfWhite(const QImage& image) {
  QRect extent;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (isWhite(image.pixel(x, y))) extent |= QRect(x, y, 1, 1);
    }
  }
  return extent.size();
}

}  // namespace

class ViewerTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void scrollsByWheelKeysAndBar() {
    PhantomDesk desk;
    QCOMPARE(desk.shownSlice(), 6);
    desk.turnWheel(-2);
    QTRY_COMPARE(desk.shownSlice(), 8);
    QCOMPARE(desk.shadeAt(30, 15), 147);  // (70 + 160) / 399 * 255
    QVERIFY(desk.viewCorner().contains("Slice 9 / 12"));
    for (const auto& [key, slice] :
         {std::pair(Qt::Key_Up, 7), {Qt::Key_End, 11}, {Qt::Key_Down, 11}, {Qt::Key_Home, 0}}) {
      Desk::press(key);
      QTRY_COMPARE(desk.shownSlice(), slice);
    }
    auto& bar = desk.viewport().sliceBar();
    QTest::mouseClick(&bar, Qt::LeftButton, {}, {bar.width() / 2, bar.height() - 2});
    QTRY_COMPARE(desk.shownSlice(), 11);
  }

  void cineLoopsUntilStopped() {
    PhantomDesk desk;
    Desk::press(QKeySequence("End, Space"));
    QTRY_VERIFY(desk.shownSlice() < 6);
    Desk::press(Qt::Key_Space);
    QVERIFY(!desk.viewport().isPlaying());
  }

  void singleKeysSleepWhileTheUserTypes() {
    PhantomDesk desk;
    Desk::press(QKeySequence("Ctrl+L, Up, Home"));
    QTest::keyClicks(QApplication::focusWidget(), "2 rfn");
    QCOMPARE(desk.find<QLineEdit>("question").text(), "2 rfn");
    QCOMPARE(desk.viewport().sliceBar().value(), 6);
    QCOMPARE(desk.letters(), "RALP");
    QVERIFY(!desk.view().window && !desk.view().inverted);
  }

  void windowFollowsPresetsDragInvertAndReset() {
    PhantomDesk desk;  // 30 HU
    QCOMPARE(desk.shadeAt(30, 15), 121);
    Desk::press(Qt::Key_3);
    QVERIFY(desk.viewCorner().contains("W 80  L 40"));
    QCOMPARE(desk.shadeAt(30, 15), 97);
    Desk::press(Qt::Key_N);
    QCOMPARE(desk.shadeAt(30, 15), 255 - 97);
    Desk::press(Qt::Key_Escape);
    QCOMPARE(desk.shadeAt(30, 15), 121);

    desk.drag(Qt::LeftButton, {100, 100}, {250, 175});
    QCOMPARE(desk.view().window, (Window{800, 140}));
  }

  void editedPresetsAreKept() {
    const QTemporaryDir folder;
    ScriptedAssistant assistant;
    {
      Desk desk(assistant, folder.path());
      desk.trigger("Edit presets");
      auto& dialog = desk.find<ui::PresetDialog>();
      dialog.findChildren<QLineEdit*>(Qt::FindDirectChildrenOnly).at(4)->setText("Liver");
      dialog.findChildren<QDoubleSpinBox*>().at(8)->setValue(150);
      desk.click("Save");
    }
    Desk desk(assistant, folder.path());
    desk.open(writePhantom(folder.filePath("ct")));
    Desk::press(Qt::Key_5);
    QCOMPARE(desk.view().window, (Window{150, 40}));
  }

  void pixelsHaveTheirTrueAspect() {
    const PhantomDesk desk;
    const QSizeF block = extentOfWhite(desk.framebuffer());  // 4 mm by 8 mm, from 8 by 4 pixels
    QCOMPARE_LT(std::abs(block.height() / block.width() - 2), 0.2);
  }

  void largeImageKeepsItsDetailInPlace() {
    PhantomDesk desk;
    QImage large(3001, 2003, QImage::Format_Grayscale8);
    large.fill(Qt::black);
    QPainter(&large).fillRect(2200, 400, 40, 40, Qt::white);
    large.save(desk.folder.filePath("large.png"));
    desk.open(desk.folder.filePath("large.png"));
    const QPointF mark = desk.at(2220, 420);
    for (int step = 0; step < 4; ++step) {  // through each reduction, to none
      QCOMPARE_LT(QLineF(centreOf(desk.framebuffer(), isWhite).value(), mark).length(), 1.0);
      desk.drag(Qt::RightButton, mark, mark - QPointF(0, 100));
    }
  }

  void lettersFollowTurnsAndFlips() {
    const PhantomDesk desk;
    for (const auto& [keys, letters] :
         {std::pair("", "RALP"), {"F", "LARP"}, {"Esc, R", "PRAL"}, {"Shift+F", "PLAR"}}) {
      Desk::press(QKeySequence(keys));
      QCOMPARE(desk.letters(), letters);
    }
    QVERIFY(desk.viewCorner().contains("Mirrored"));
  }

  void probeRulerAndRegionUseRealUnits() {
    PhantomDesk desk;
    Desk::press(QKeySequence("R, D"));  // measurements are of the image, however it is turned
    desk.drag(Qt::LeftButton, desk.at(30.5, 12.5), desk.at(6.5, 4.5));
    QVERIFY(desk.viewCorner().contains("1000 HU  (6, 4)"));
    QCOMPARE(desk.view().measurements.at(0).caption, {"20.0 mm"});  // 12 mm across, 16 mm down
    desk.drag(Qt::LeftButton, desk.at(30.5, 12.5), desk.at(16.5, 4.5));
    QCOMPARE(desk.view().measurements.at(0).caption, {"5.0 mm"});

    Desk::press(Qt::Key_E);
    desk.drag(Qt::LeftButton, desk.at(8, 2), desk.at(16, 6));  // half in the block
    QCOMPARE(desk.view().measurements.at(1).caption,
             QStringList({"Mean 515 HU  SD 485", "Min 30  Max 1000", "25.1 mm²"}));
    Desk::press(Qt::Key_Delete);
    QCOMPARE(desk.view().measurements.size(), 1);
  }

  void withoutTagsThereAreNoLettersOrMillimetres() {
    PhantomDesk desk;
    desk.open(SyntheticDicom().write(desk.folder.filePath("bare.dcm")));
    Desk::press(Qt::Key_D);
    desk.drag(Qt::LeftButton, desk.at(0.5, 0.5), desk.at(3.5, 0.5));
    QCOMPARE(desk.view().measurements.at(0).caption, {"3 px"});
    QCOMPARE(desk.letters(), "");
  }

  void rightClickOpensTheMenuAndRightDragDoesNot() {
    PhantomDesk desk;
    desk.drag(Qt::RightButton, {100, 200}, {100, 100});
    QVERIFY(QApplication::activePopupWidget() == nullptr);
    QTest::mouseClick(&desk.viewport().view(), Qt::RightButton);
    QVERIFY(qobject_cast<QMenu*>(QApplication::activePopupWidget()) != nullptr);
    QApplication::activePopupWidget()->close();
  }

  void tagListIsSearchableAndFollowsTheSlice() {
    const PhantomDesk desk;
    auto& tags = desk.find<ui::TagWindow>();
    const QAbstractItemModelTester tester(tags.findChild<ui::TagModel*>());
    Desk::press(Qt::Key_T);
    QTest::keyClicks(tags.findChild<QLineEdit*>(), "imageposition");
    const auto* found = tags.findChild<QTreeView*>()->model();
    const auto value = [found] { return found->index(0, ui::TagModel::Value).data().toString(); };
    QTRY_COMPARE(value(), R"(0\0\18)");
    QCOMPARE(found->rowCount(), 1);
    desk.viewport().goTo(1);
    QTRY_COMPARE(value(), R"(0\0\3)");
  }

  void reformatsShowSideBySideWithTheirOwnAnswers() {
    PhantomDesk desk;
    desk.ask("Axial question?");
    QTRY_VERIFY(desk.says("liver"));
    desk.click("Four views");
    const auto& viewports = desk.find<ui::Viewer>().viewports();
    for (const auto& [place, key, letters, slices] :
         {std::tuple(1, Qt::Key_S, "AHPF", 40), {2, Qt::Key_C, "RHLF", 20}}) {
      QTest::mouseClick(&viewports[place]->view(), Qt::LeftButton);
      Desk::press(key);
      QTRY_VERIFY(desk.view().slice);
      QCOMPARE(desk.letters(), letters);
      QCOMPARE(desk.view().sliceCount, slices);
    }
    QCOMPARE(desk.shadeAt(30, 11 - 8 + 0.5), 147);  // slice 8, counted from the bottom
    QVERIFY(!desk.says("Axial question?"));
    desk.ask("Coronal question?");
    QTRY_VERIFY(desk.says("liver"));
    QVERIFY(desk.assistant.asked.back()->name.reformat.startsWith("coronal"));

    QTest::mouseClick(&viewports[0]->view(), Qt::LeftButton);
    QVERIFY(desk.says("Axial question?") && !desk.says("Coronal question?"));
  }

  void impossibleReformatSaysWhy() {
    ScriptedDesk desk;
    QVERIFY(QFile::remove(writePhantom(desk.folder.filePath("ct")) + "/4.dcm"));
    desk.open(desk.folder.filePath("ct"));
    Desk::press(Qt::Key_C);
    QTRY_VERIFY(desk.says("unevenly spaced"));
    QCOMPARE(desk.view().sliceCount, 11);
  }

  void answerStaysWithItsSliceAndWindow() {
    PhantomDesk desk;
    Desk::press(QKeySequence("2, Up"));
    QTRY_COMPARE(desk.shownSlice(), 5);
    desk.assistant.holding = true;
    desk.ask("Which organ is shown?");
    QTRY_COMPARE(desk.assistant.heldReplies(), 1);
    QVERIFY(desk.assistant.asked.at(0)->name.path.endsWith("/5.dcm"));
    QCOMPARE(desk.assistant.asked.at(0)->name.window, (Window{1500, -600}));

    Desk::press(QKeySequence("Esc, 0, Home"));
    desk.assistant.holding = false;
    desk.assistant.release();
    QTRY_VERIFY(desk.says("The map is on slice 6") && desk.shownSlice() == 0);
    QVERIFY(!centreOf(desk.framebuffer(), isColoured));

    for (const bool reopened : {false, true}) {
      if (reopened) desk.open(desk.folder.filePath("ct/0.dcm"));
      desk.click("liver");
      QTRY_VERIFY(desk.shownSlice() == 5 && centreOf(desk.framebuffer(), isColoured));
      QCOMPARE(desk.view().window, (Window{1500, -600}));
    }
  }

  void seriesIsScoredSliceBySlice() {
    PhantomDesk desk;
    desk.ask("Which organ is shown?");
    desk.click("Ask the series");
    QTRY_VERIFY(desk.says("12 of 12 slices scored"));
    QVERIFY(desk.says("Score per slice for “liver”") && desk.says("not an answer for the study"));
    desk.click("Go to highest");
    QTRY_COMPARE(desk.shownSlice(), 8);
    QCOMPARE(desk.assistant.asked.size(), 1);  // scores are not recorded as answers

    const int widthWithPlot = desk.viewport().sliceBar().width();
    desk.click("Clear");
    QCOMPARE_LT(desk.viewport().sliceBar().width(), widthWithPlot);
  }

  void scoringCanBeStopped() {
    PhantomDesk desk;
    desk.ask("Which organ is shown?");
    QTRY_VERIFY(desk.view().heat.map);
    desk.assistant.holding = true;
    desk.click("Ask the series");
    QTRY_COMPARE(desk.assistant.scored, 1);
    desk.assistant.release();
    QTRY_COMPARE(desk.assistant.scored, 2);
    desk.click("Stop");
    desk.assistant.release();
    desk.ask("And now?");  // by when the next slice would have been sent
    QTRY_COMPARE(desk.assistant.asked.size(), 2);
    QCOMPARE(desk.assistant.scored, 2);
    QVERIFY(desk.says("1 of 12 slices scored"));
  }

  void unreadableSliceSaysSoAndTheRestGoOn() {
    ScriptedDesk desk;
    desk.open(writePhantom(desk.folder.filePath("ct")));
    QVERIFY(QFile::resize(desk.folder.filePath("ct/0.dcm"), 200));
    Desk::press(Qt::Key_Home);
    QTRY_VERIFY(!desk.view().slice && desk.view().notice.contains("0.dcm"));
    Desk::press(Qt::Key_Down);
    QTRY_COMPARE(desk.shownSlice(), 1);
  }
};

RADASK_WINDOW_TEST_MAIN(ViewerTest)
#include "viewer_test.moc"
