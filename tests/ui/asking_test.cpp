#include <QComboBox>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPainter>
#include <QSlider>

#include "app/asking/workspace_assistant.h"
#include "tests/support/tiny_model.h"
#include "tests/ui/support/desk.h"

using namespace radask;
using namespace radask::test;

namespace {

/// A grey 240 x 160 PNG with one white mark, which makes it asymmetric.
QString writeMarked(const QString& path, QPoint mark = {75, 30}) {
  QImage image(240, 160, QImage::Format_Grayscale8);
  image.fill(QColor(65, 65, 65));
  QPainter(&image).fillRect(mark.x() - 4, mark.y() - 4, 8, 8, Qt::white);
  image.save(path);
  return path;
}

bool showsHeat(const Desk& desk) { return centreOf(desk.framebuffer(), isColoured).has_value(); }

/// A desk with a marked image open.
struct ReadingDesk : ScriptedDesk {
  ReadingDesk() { open(writeMarked(folder.filePath("first.png"))); }

  void askAndWaitForHeat() {
    ask("Which organ is shown?");
    waitUntil([this] { return showsHeat(*this); });
  }
};

}  // namespace

class AskingTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void sampleIsOpenedAskedAndExplained() {
    ScriptedDesk desk;
    QVERIFY(desk.says("Research use only"));
    QVERIFY(desk.says("Open an image and ask"));
    desk.click("Abdomen MR");
    QTRY_COMPARE(desk.assistant.prepared.size(), 1);  // before any question
    QVERIFY(!showsHeat(desk));

    desk.click("Which organ is shown?");
    QTRY_VERIFY(showsHeat(desk));
    for (const auto* text :
         {"liver", "80%", "spleen", "15%", "A scripted warning.", "Grad-CAM for “liver”"}) {
      QVERIFY2(desk.says(text), text);
    }
    QCOMPARE(desk.assistant.asked.at(0)->picture.pixels, desk.assistant.prepared.at(0)->picture.pixels);

    desk.click("spleen");
    QTRY_COMPARE(desk.assistant.explained, std::vector({7, 3}));
    QVERIFY(desk.says("Grad-CAM for “spleen”"));
  }

  void realModelAnswersExplainsAndRemembers() {
    const QTemporaryDir folder;
    const Settings settings{.workspace = folder.filePath("workspace"), .model = folder.filePath("tiny")};
    writeTinyModel(settings.model.toStdString(), {{"liver"}, {"lung"}});
    const QString image = writeMarked(folder.filePath("marked.png"));
    const auto hasMap = [](const Desk& desk) {
      return desk.view().shownHeat() && desk.view().shownHeat()->side == 4;
    };
    {
      WorkspaceAssistant assistant(settings);
      Desk desk(assistant, settings.workspace);
      desk.open(image);
      desk.ask("Which organ is this one?");
      waitUntil([&] { return hasMap(desk); });
      QVERIFY(desk.says("liver") && desk.says("lung") && desk.says("Model tiny"));
    }
    WorkspaceAssistant assistant(settings);
    Desk nextDay(assistant, settings.workspace);
    nextDay.open(image);
    waitUntil([&] { return nextDay.says("Which organ is this one?"); });
    nextDay.click("l");
    waitUntil([&] { return hasMap(nextDay); });
  }

  void damagedModelIsReported() {
    const QTemporaryDir folder;
    const Settings settings{.workspace = folder.filePath("workspace"), .model = folder.filePath("tiny")};
    writeTinyModel(settings.model.toStdString());
    QVERIFY(QFile::resize(settings.model + "/config.json", 10));
    WorkspaceAssistant assistant(settings);
    const Desk desk(assistant, settings.workspace);
    QTRY_VERIFY(desk.says("The model did not load") && desk.says("config.json"));
  }

  void opensByDropAndByDialog() {
    ScriptedDesk desk;
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(writeMarked(desk.folder.filePath("dropped.png")))});
    QDragEnterEvent enter(QPointF(9, 9), Qt::CopyAction | Qt::MoveAction, &dropped, Qt::LeftButton,
                          Qt::ShiftModifier);
    QDropEvent drop({9, 9}, Qt::CopyAction | Qt::MoveAction, &dropped, Qt::LeftButton, Qt::ShiftModifier);
    QApplication::sendEvent(&desk.window, &enter);
    QApplication::sendEvent(&desk.window, &drop);
    QCOMPARE(drop.dropAction(), Qt::CopyAction);
    QTRY_VERIFY(desk.view().slice && desk.view().slice->file->path().endsWith("dropped.png"));

    Desk::press(QKeySequence::Open);
    desk.choosePath(writeMarked(desk.folder.filePath("chosen.png"), {9, 9}));
    QTRY_VERIFY(desk.view().slice && desk.view().slice->file->path().endsWith("chosen.png"));
  }

  void overlayLiesOnTheRightPixels_data() {
    QTest::addColumn<QRectF>("region");
    QTest::addColumn<QPoint>("mark");  // the middle of the hot cell: column 2, row 1 of 8
    QTest::addColumn<QString>("keys");
    QTest::addColumn<QPointF>("expected");  // as fractions of the picture on screen
    const QRectF whole(0, 0, 1, 1);
    const QPoint mark(75, 30);
    QTest::newRow("upright") << whole << mark << "" << QPointF(0.3125, 0.1875);
    QTest::newRow("mirrored") << whole << mark << "F" << QPointF(0.6875, 0.1875);
    QTest::newRow("upside down") << whole << mark << "Shift+F" << QPointF(0.3125, 0.8125);
    QTest::newRow("rotated") << whole << mark << "R" << QPointF(0.8125, 0.3125);
    QTest::newRow("rotated, then mirrored") << whole << mark << "R, F" << QPointF(0.1875, 0.3125);
    QTest::newRow("letterboxed") << QRectF(0, -0.125, 1, 1.5) << QPoint(75, 25) << ""
                                 << QPointF(0.3125, 0.15625);
    QTest::newRow("cropped") << QRectF(1. / 6, 0, 2. / 3, 1) << QPoint(90, 30) << ""
                             << QPointF(0.375, 0.1875);
  }

  void overlayLiesOnTheRightPixels() {
    QFETCH(const QRectF, region);
    QFETCH(const QPoint, mark);
    QFETCH(const QString, keys);
    QFETCH(const QPointF, expected);
    ScriptedDesk desk;
    desk.assistant.heatMap = {
        8, std::vector<float>(64), {region.x(), region.y(), region.width(), region.height()}};
    desk.assistant.heatMap.values[1 * 8 + 2] = 1;
    desk.open(writeMarked(desk.folder.filePath("marked.png"), mark));
    Desk::press(QKeySequence(keys));

    const QSizeF view = desk.viewport().view().size();
    const QSizeF picture =
        (keys.contains('R') ? QSizeF(2, 3) : QSizeF(3, 2)).scaled(view, Qt::KeepAspectRatio);
    const QPointF onScreen(view.width() / 2 + (expected.x() - 0.5) * picture.width(),
                           view.height() / 2 + (expected.y() - 0.5) * picture.height());
    QCOMPARE_LT(QLineF(centreOf(desk.framebuffer(), isWhite).value(), onScreen).length(), 1.0);

    desk.ask("Where is the mark?");
    QTRY_VERIFY(showsHeat(desk));
    QCOMPARE_LT(QLineF(centreOf(desk.framebuffer(), isColoured).value(), onScreen).length(), 1.5);
    QCOMPARE(desk.says("hatched edges"), region.width() < 1);

    const QPointF middle(view.width() / 2, view.height() / 2);
    desk.drag(Qt::MiddleButton, onScreen, middle);
    desk.drag(Qt::RightButton, middle, middle - QPointF(0, 100));
    QCOMPARE_LT(QLineF(centreOf(desk.framebuffer(), isColoured).value(), middle).length(), 2.0);

    const Picture& seen = desk.assistant.asked.at(0)->picture;  // whatever the display did
    QCOMPARE(seen.pixels.at(mark.y() * seen.width + mark.x()), 255);
  }

  void overlayHidesWhileHIsHeldAndFadesWithTheSlider() {
    ReadingDesk desk;
    desk.askAndWaitForHeat();
    auto& question = desk.find<QLineEdit>("question");
    QTest::keyPress(&question, 'h');
    QVERIFY(showsHeat(desk));  // so far this may be "how many…"
    for (const auto type : {QEvent::KeyRelease, QEvent::KeyPress, QEvent::KeyRelease, QEvent::KeyPress}) {
      QKeyEvent repeat(type, Qt::Key_H, {}, "h");  // unmarked, as under X11
      QApplication::sendEvent(&question, &repeat);
    }
    QVERIFY(!showsHeat(desk));
    QTest::keyRelease(&question, 'h');
    QTRY_VERIFY(showsHeat(desk));
    QCOMPARE(question.text(), "");

    Desk::press(Qt::Key_Escape);
    QTest::keyPress(QApplication::focusWidget(), 'h');
    QVERIFY(!showsHeat(desk));
    QTest::keyRelease(QApplication::focusWidget(), 'h');
    QTRY_VERIFY(showsHeat(desk));

    desk.find<QSlider>("opacity").setFocus();
    Desk::press(Qt::Key_Home);
    QVERIFY(!showsHeat(desk));
  }

  void failedChecksAreFlagged() {
    ReadingDesk desk;
    desk.askAndWaitForHeat();
    QTRY_VERIFY(desk.says("Depends on this image: 2 of 16"));
    QVERIFY(!desk.says("hottest region"));

    desk.assistant.checks = {.dependence = {16, 15}, .map = {.confidence = 0.8, .confidenceHidden = 0.79}};
    desk.ask("Is it healthy?");
    QTRY_VERIFY(desk.says("wording alone: 15 of 16") && desk.says("hiding it takes 0.80 to 0.79"));
    desk.assistant.checks.map.isFlat = true;
    desk.ask("Anything?");
    QTRY_VERIFY(desk.says("The map is flat"));
  }

  void withheldAnswerKeepsItsCandidatesOneClickAway() {
    ReadingDesk desk;
    desk.assistant.withheld = "It has never seen one.";
    desk.assistant.isCalibrated = false;
    desk.ask("Is there an embolism?");
    QTRY_VERIFY(desk.says("No answer") && desk.says("It has never seen one."));
    QVERIFY(!desk.says("liver") && desk.assistant.explained.empty());

    desk.click("Show candidates");
    QTRY_VERIFY(showsHeat(desk));
    QVERIFY(desk.says("liver") && desk.says("score 0.80") && !desk.says("80%") && desk.says("No answer"));
  }

  void mapFollowsTheMethodAndTheRival() {
    ReadingDesk desk;
    desk.askAndWaitForHeat();
    QTest::keyClick(&desk.find<QComboBox>("mapMethod"), Qt::Key_End);
    QTRY_COMPARE(desk.assistant.mapOptions.method, MapMethod::Occlusion);
    QTest::keyClick(&desk.find<QComboBox>("mapRival"), Qt::Key_Down);
    QTRY_COMPARE(desk.assistant.mapOptions.rival, 3);
    QTRY_VERIFY(showsHeat(desk));

    const QImage filled = desk.framebuffer();
    desk.click("Contours");
    QTRY_VERIFY(showsHeat(desk) && desk.framebuffer() != filled);
  }

  void drawnRegionIsHiddenOrKept() {
    ReadingDesk desk;
    desk.askAndWaitForHeat();
    desk.click("What if");
    const QTransform toView = desk.view().transform.imageToView();
    desk.drag(Qt::LeftButton, toView.map(QPointF(55, 10)), toView.map(QPointF(95, 50)));
    const auto markIn = [](const SharedRendering& tried) { return tried->picture.pixels.at(30 * 240 + 75); };

    desk.click("Hide region");
    QTRY_VERIFY(desk.says("With the region hidden: spleen (60%). Behind it: liver (30%)."));
    QCOMPARE(markIn(desk.assistant.tried.at(0)), 65);
    desk.click("Keep only region");
    QTRY_VERIFY(desk.says("With only the region"));
    QCOMPARE(markIn(desk.assistant.tried.at(1)), 255);
  }

  void lateReplyNeverLandsOnAnotherImage_data() {
    QTest::addColumn<bool>("answerIsInTime");
    QTest::newRow("late answer") << false;
    QTest::newRow("late heat map") << true;
  }

  void lateReplyNeverLandsOnAnotherImage() {
    QFETCH(const bool, answerIsInTime);
    ReadingDesk desk;
    desk.assistant.holding = true;
    desk.ask("Which organ is shown?");
    QTRY_COMPARE(desk.assistant.heldReplies(), 1);
    QTRY_VERIFY(desk.says("Waiting for the model"));
    if (answerIsInTime) {
      desk.assistant.release();
      QTRY_COMPARE(desk.assistant.explained.size(), 1);
    }

    desk.open(writeMarked(desk.folder.filePath("second.png"), {200, 100}));
    desk.assistant.holding = false;
    desk.assistant.release();
    QTRY_VERIFY(!desk.assistant.prepared.empty() &&
                desk.assistant.prepared.back()->name.path.endsWith("second.png"));
    QVERIFY(!desk.says("liver"));
    QVERIFY(!showsHeat(desk));

    desk.open(desk.folder.filePath("first.png"));  // where it was recorded
    desk.click("liver");
    QTRY_VERIFY(showsHeat(desk));
  }

  void anotherModelsAnswerGetsNoMap() {
    ReadingDesk desk;
    desk.askAndWaitForHeat();
    desk.assistant.model = "newer";
    desk.assistant.load();
    QVERIFY(desk.says("needs the model that answered, scripted"));
    QVERIFY(!showsHeat(desk));
  }

  void missingOrDamagedImageIsReported() {
    ReadingDesk desk;
    desk.window.open({desk.folder.filePath("missing.dcm")});
    QTRY_VERIFY(desk.says("missing.dcm"));
    QVERIFY(QFile::resize(writeMarked(desk.folder.filePath("cut.png")), 12));
    desk.window.open({desk.folder.filePath("cut.png")});
    QTRY_VERIFY(desk.says("cut.png"));
    QVERIFY(desk.view().slice->file->path().endsWith("first.png"));
  }

  void questionNeedsTextAndAnImage() {
    ScriptedDesk desk;
    desk.ask("Which organ is shown?");
    QVERIFY(desk.says("Open an image first"));
    QCOMPARE(desk.find<QLineEdit>("question").text(), "Which organ is shown?");
    desk.open(writeMarked(desk.folder.filePath("first.png")));
    desk.ask("   ");
    QVERIFY(desk.says("Type a question first"));
    QVERIFY(desk.assistant.asked.empty());
  }

  void modelStatesAreShown() {
    using Stage = ModelStatus::Stage;
    ReadingDesk desk;
    Q_EMIT desk.assistant.statusChanged({.stage = Stage::Loading});
    QVERIFY(desk.says("Loading the model"));
    Q_EMIT desk.assistant.statusChanged({.stage = Stage::Downloading,
                                         .detail = "an encoder",
                                         .bytesDone = 3'000'000,
                                         .bytesTotal = 90'000'000});
    QVERIFY(desk.says("Downloading an encoder: 3 MB of 90 MB"));
    Q_EMIT desk.assistant.statusChanged({.stage = Stage::Failed, .detail = "The disk is full."});
    QVERIFY(desk.says("The disk is full."));

    desk.assistant.failure = "There is no model.";
    desk.ask("Which organ is shown?");
    QTRY_VERIFY(desk.says("There is no model."));

    desk.click("Try again");
    QCOMPARE(desk.assistant.loads, 2);
    QVERIFY(!desk.says("The disk is full."));
  }

  void markupIsShownAsTyped() {
    ReadingDesk desk;
    desk.ask("<b>bold</b>?");
    desk.window.open({desk.folder.filePath("<b>missing")});
    QTRY_VERIFY(desk.says("<b>bold</b>?") && desk.says("<b>missing"));
    for (const auto* label : desk.window.findChildren<QLabel*>()) {
      if (label->text().contains("<b>")) QCOMPARE(label->textFormat(), Qt::PlainText);
    }
  }
};

RADASK_WINDOW_TEST_MAIN(AskingTest)
#include "asking_test.moc"
