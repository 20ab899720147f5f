#include <QAbstractItemModelTester>
#include <QAbstractItemView>
#include <QComboBox>
#include <QCompleter>
#include <QLabel>
#include <QTabWidget>

#include "app/asking/workspace_assistant.h"
#include "app/datasets/frozen_sets.h"
#include "app/paths.h"
#include "app/review/review_store.h"
#include "tests/support/review_folder.h"
#include "tests/support/tiny_model.h"
#include "tests/ui/support/phantom.h"
#include "tests/ui/support/review_room.h"
#include "ui/review/analysis/agreement_tab.h"
#include "ui/review/analysis/analysis_tab.h"
#include "ui/review/answer_field.h"
#include "ui/review/desk/case_view.h"
#include "ui/review/dialogs/task_dialog.h"
#include "ui/widgets/bar_chart.h"
#include "ui/widgets/thumbnail_grid.h"

namespace radask::test {
namespace {

struct QueuedFolder : ReviewFolder {
  explicit QueuedFolder(int cases, const Queue& queue = {.name = "Scripted"}) : ReviewFolder(3) {
    if (cases > 0) writeQueue(workspace, {picture(0), picture(1), picture(2)}, cases, queue);
  }
  ScriptedAssistant assistant;
};

void chooseFirstTile(const QWidget& tab) {
  auto& grid = *tab.findChild<ui::ThumbnailGrid*>();
  waitUntil([&] { return grid.model()->index(0, 0).data().isValid(); });
  QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.visualRect(grid.model()->index(0, 0)).center());
}

/// Types into the dialog that is open, and waits for it to close.
void fillIn(Desk& desk, const QStringList& fields) {
  const QPointer dialog(&desk.find<ui::TaskDialog>());
  for (const auto& text : fields) {
    QTest::keyClicks(dialog->focusWidget(), text);
    if (&text != &fields.back()) QTest::keyClick(dialog->focusWidget(), Qt::Key_Tab);
  }
  QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
  waitUntil([&] { return dialog == nullptr; });
}

class ReviewTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void twentyCasesByKeyboardWithUndo() {
    QueuedFolder folder(20);
    ReviewRoom room(folder.assistant, folder.workspace.path());
    const std::array keys{Qt::Key_C, Qt::Key_X, Qt::Key_P, Qt::Key_U};
    for (int number = 0; number < 20; ++number) {
      QCOMPARE(room.session().position(), number);
      QVERIFY(room.says(QString("Question %1?").arg(number)) && room.says("Random order"));
      if (number == 5) {
        room.key(Qt::Key_C);
        room.key(Qt::Key_C);
        for (int undone = 0; undone < 2; ++undone) room.key(QKeySequence::Undo);
        QCOMPARE(std::ssize(folder.verdicts()), 5);
        for (const auto key : {Qt::Key_3, Qt::Key_N}) room.key(key);
        ReviewRoom::type("the hilum, c x p u");
        for (const auto key : {Qt::Key_Escape, Qt::Key_A}) room.key(key);
        ReviewRoom::type("qq");
      }
      room.key(number == 5 ? Qt::Key_Return : keys[number % 4]);
      QCOMPARE(std::ssize(folder.verdicts()), number + 1);  // saved before the next case shows
    }
    QVERIFY(room.says("20 done") && !room.session().hasCase());

    room.key(Qt::Key_Left);
    room.key(Qt::Key_C);
    QCOMPARE(folder.verdicts()[19]["verdict"], "correct");
    room.key(QKeySequence::Undo);
    const auto verdicts = folder.verdicts();
    for (int number = 0; number < 20; ++number) {
      QCOMPARE(verdicts[number]["verdict"].get<QString>(), outcomeNames.all()[number % 4]);
      QCOMPARE(verdicts[number]["picking"], "random");
    }
    QCOMPARE(verdicts[5]["right_answer"], "qq");
    QCOMPARE(verdicts[5]["cause"], "wrong side");
    QCOMPARE(verdicts[5]["note"], "the hilum, c x p u");
    QCOMPARE(folder.verdicts({.withHistory = true}).size(), 26U);
  }

  void aKeyNeverJudgesACaseUnseen() {
    QueuedFolder folder(3);
    ReviewRoom room(folder.assistant, folder.workspace.path());
    room.key({Qt::Key_X, Qt::Key_C, Qt::Key_C});
    QCOMPARE(room.session().position(), 1);
    QCOMPARE(folder.verdicts().size(), 1U);

    room.key(Qt::Key_2);
    room.key(Qt::Key_Right);
    room.key(Qt::Key_Left);
    room.key(Qt::Key_X);
    QCOMPARE(folder.verdicts().at(1)["cause"], "false finding");
  }

  void boxesStayOnTheirPixels() {
    QueuedFolder folder(0);
    writeQueue(folder.workspace,
               {QDir(writePhantom(folder.path("ct"))).entryInfoList(QDir::Files).front().filePath()}, 1);
    ReviewRoom room(folder.assistant, folder.workspace.path());
    room.key(Qt::Key_B);
    auto& image = room.find<ui::CaseView>().image();
    image.edit([](ui::ViewState& view) { view.transform.zoomBy(1.3, {50, 300}); });
    const auto at = [&](double x, double y) {
      return image.state().transform.imageToView().map(QPointF(x, y)).toPoint();
    };
    QTest::mousePress(&image, Qt::LeftButton, {}, at(12, 6));
    QTest::mouseRelease(&image, Qt::LeftButton, {}, at(4, 2));
    room.key(Qt::Key_X);
    QCOMPARE(folder.verdicts().at(0)["boxes"].dump(),
             "[[4,8,8,16]]");  // the phantom's pixels are four times as high as wide
    QVERIFY(folder.verdicts().at(0)["window"].is_null());
  }

  void aBlindedReaderAnswersFirst() {
    QueuedFolder folder(2, {.name = "Blind", .isBlinded = true});
    {
      ReviewRoom room(folder.assistant, folder.workspace.path());
      for (const auto key : {Qt::Key_Escape, Qt::Key_C, Qt::Key_M, Qt::Key_O}) room.key(key);
      QVERIFY(room.session().position() == 0 && !room.says("liver") && folder.assistant.explained.empty());
      room.key(Qt::Key_Left);
      ReviewRoom::type("qq");
      room.key(Qt::Key_Return);
      QVERIFY(room.says("liver") && room.says("You answered: qq"));
      QTRY_COMPARE(folder.assistant.explained, std::vector{7});
    }
    ReviewRoom again(folder.assistant, folder.workspace.path());
    QVERIFY(!again.session().isBlind());
    again.key(Qt::Key_C);
    ReviewRoom::type("zz");
    again.key(Qt::Key_Return);
    again.key(Qt::Key_X);
    const auto verdicts = folder.verdicts();
    QVERIFY(verdicts.at(0)["first_answer"] == "qq" && verdicts[0]["right_answer"].is_null());
    QVERIFY(verdicts.at(1)["first_answer"] == "zz" && verdicts[1]["right_answer"] == "zz");
  }

  void reviewersDisagreeAndSettle() {
    QueuedFolder folder(2);
    folder.import(
        "image,question,verdict,reviewer,note\n0.png,Question 0?,wrong,bo,<b>bold</b>\n1.png,Question "
        "1?,correct,bo,");
    ReviewRoom room(folder.assistant, folder.workspace.path());
    QVERIFY(room.session().hasCase() && !room.says("bo:"));
    for (int number = 0; number < 2; ++number) room.key(Qt::Key_C);
    room.find<QTabWidget>("reviewTabs").setCurrentIndex(2);
    chooseFirstTile(room.find<ui::AgreementTab>());
    QVERIFY(room.session().walk().settles && room.says("bo: wrong · <b>bold</b>"));
    for (const auto* label : room.window.findChildren<QLabel*>())
      QVERIFY(!label->text().contains("<b>") || label->textFormat() == Qt::PlainText);
    room.key(Qt::Key_P);
    QCOMPARE(folder.verdicts().size(), 5U);
    room.find<QTabWidget>("reviewTabs").setCurrentIndex(1);
    QTRY_VERIFY(room.says("50.0% right of 2"));
  }

  void aBarOpensItsCasesAndTheFilterFreezes() {
    QueuedFolder folder(0);
    folder.import(
        "image,question,verdict,model,answer,right_answer,modality,withheld\n0.png,A?,correct,m,x,,CT,\n"
        "1.png,B?,wrong,m,x,y,CT,Unlike its pictures.\n2.png,C?,wrong,m,x,y,MR,");
    QFile::remove(folder.picture(1));
    ReviewRoom room(folder.assistant, folder.workspace.path());
    auto& tab = room.find<ui::AnalysisTab>();
    const QAbstractItemModelTester tester(tab.findChild<ui::ThumbnailGrid*>()->model());
    room.find<QTabWidget>("reviewTabs").setCurrentWidget(&tab);
    QTRY_VERIFY(room.says("33.3% right of 3") && room.says("biased"));
    tab.findChild<QComboBox*>("modality")->setCurrentText("CT");
    QTRY_VERIFY(room.says("50.0% right of 2"));
    auto& bars = room.find<ui::BarChart>("modality");
    QTest::mouseClick(&bars, Qt::LeftButton, {}, bars.rowRect(0).center());
    chooseFirstTile(tab);
    QCOMPARE(room.session().walk().size(), 2);
    QVERIFY(room.says("B?") && room.says("Declined. Unlike its pictures.") && room.says("The file is gone"));

    room.click("Freeze");
    fillIn(room, {"mine"});
    QVERIFY(room.says("as “mine”"));
    QCOMPARE(FrozenSets(folder.workspace).list().at(0).selection, "modality: CT");
  }

  void theDeskFollowsAVerdictMadeWhileItWasHidden() {
    QueuedFolder folder(2, {.name = "Two"});
    ReviewRoom room(folder.assistant, folder.workspace.path());
    room.key(Qt::Key_O);
    QTRY_VERIFY(!room.says("Case 1 of 2"));
    ReviewStore(folder.workspace)
        .record(room.session().shownCase().subject,
                {.reviewer = room.session().reviewer(), .opinion = {Outcome::Correct}});
    Desk::press(Qt::CTRL | Qt::Key_2);
    QTRY_VERIFY(room.session().opinion().outcome == Outcome::Correct);
  }

  void verdictsFromTheReadPage() {
    ReviewFolder folder(1);
    const Settings settings{.workspace = folder.workspace.path(), .model = folder.path("tiny")};
    writeTinyModel(toPath(settings.model));
    WorkspaceAssistant assistant(settings);
    ReviewRoom room(assistant, settings.workspace);
    room.open(folder.picture(0));
    room.ask("Which organ?");
    QTRY_VERIFY(room.says("Is it"));
    const auto field = [&](const char* name) {
      return folder.verdicts().empty() ? "none" : folder.verdicts()[0][name];
    };
    Desk::press(Qt::ALT | Qt::Key_C);
    QTRY_VERIFY(room.says("Verdict saved"));
    QVERIFY(field("verdict") == "correct" && field("model") == "tiny");
    Desk::press(Qt::ALT | Qt::Key_Z);
    QTRY_VERIFY(room.says("Is it") && folder.verdicts().empty());

    Desk::press(Qt::ALT | Qt::Key_X);
    const auto* completer = qobject_cast<ui::AnswerField*>(QApplication::focusWidget())->completer();
    QTRY_VERIFY(completer->model()->rowCount() > 0);
    ReviewRoom::type("live");
    for (const auto key : {Qt::Key_Down, Qt::Key_Return}) QTest::keyClick(completer->popup(), key);
    QTRY_VERIFY(field("right_answer").is_string());
    const auto completed = field("right_answer").get<std::string>();
    QVERIFY(completed.size() > 4);
    ReviewRoom::type("qq");
    room.click("Cause, note");
    QTRY_VERIFY(room.says("Case 1 of 1"));
    room.key(Qt::Key_4);
    room.key(Qt::Key_X);
    QVERIFY(field("right_answer") == completed + "qq" && field("cause") == "wrong anatomy");

    Desk::press(Qt::CTRL | Qt::Key_1);
    Desk::press(Qt::ALT | Qt::Key_Q);
    fillIn(room, {"Is it noise?", "zz"});
    QVERIFY(folder.verdicts().at(1)["picking"] == "written" && folder.verdicts()[1]["right_answer"] == "zz");

    room.activate();
    room.ask("Which plane?");
    QTRY_VERIFY(room.says("Is it"));
    Desk::press(Qt::CTRL | Qt::Key_2);
    room.click("New queue");
    room.click("Make queue");
    QTRY_VERIFY(room.says("Least confident first") && room.says("Which plane?") && room.says("Case 1 of 1"));
  }
};

}  // namespace
}  // namespace radask::test

RADASK_WINDOW_TEST_MAIN(radask::test::ReviewTest)
#include "review_test.moc"
