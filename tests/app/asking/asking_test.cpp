#include <nlohmann/json.hpp>

#include <QSignalSpy>

#include "app/asking/answer_log.h"
#include "app/asking/answerer.h"
#include "app/asking/equivalence.h"
#include "app/asking/picture_files.h"
#include "app/asking/side_wording.h"
#include "app/asking/workspace_assistant.h"
#include "app/imaging/image_file.h"
#include "app/paths.h"
#include "app/workspace/workspace.h"
#include "tests/support/refusal_message.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/tiny_model.h"

using namespace radask;

class AskingTest : public QObject {
  Q_OBJECT

  const Rendering rendering_{{"/scan.dcm", "abc", 3, Window{400, 40}}, {2, 2, 1, {0, 80, 160, 240}}};

 private Q_SLOTS:
  void wordsSides_data() {
    QTest::addColumn<QString>("label");
    QTest::addColumn<Sides>("sides");
    QTest::addColumn<QString>("facing");
    QTest::addColumn<QString>("sagittal");
    const auto row = [](const char* label, Sides sides, const char* facing, const char* sagittal) {
      QTest::addRow("%s, %d", label, static_cast<int>(sides)) << label << sides << facing << sagittal;
    };
    row("Left", Sides::Image, "patient's right (image left)", "image left");
    row("Left", Sides::Patient, "patient's left (image right)", "patient's left");
    row("Upper Right", Sides::Image, "patient's left (image upper right)", "image upper right");
    row("Left and Top", Sides::Image, "patient's right (image top left)", "image top left");
    row("right side", Sides::Patient, "patient's right (image left)", "patient's right");
    row("Left Lung, Right", Sides::Image, "Left Lung, patient's left (image right)",
        "Left Lung, image right");
    row("Gray ball on the left", Sides::Image, "Gray ball on the patient's right (image left)",
        "Gray ball on the image left");
    for (const auto* plain :
         {"Lower Left Lung", "left and right", "patient's left", "left of the image", "bright"}) {
      row(plain, Sides::Image, plain, plain);
    }
    const auto* unknown = "left (may be the patient's or the image's side)";
    row("left", Sides::Unstated, unknown, unknown);
  }

  void wordsSides() {
    QFETCH(QString, label);
    QFETCH(Sides, sides);
    QTEST(wordAnswer({label.toStdString(), sides}, SideLayout::Facing), "facing");
    QTEST(wordAnswer({label.toStdString(), sides}, SideLayout::Unrelated), "sagittal");
  }

  void answersThatReadTheSameShareOneCandidate() {
    const test::ScratchFolder scratch;
    test::writeTinyModel(toPath(scratch.path()), {{"Left", Sides::Image}, {"right", Sides::Patient}, {"no"}});
    Answerer answerer({"tiny", "", ModelFolder::read(toPath(scratch.path()))}, {});
    const auto answer = answerer.ask(rendering_, "Is it on the left?").answer;
    QCOMPARE(answer.candidates.size(), 2U);
    QVERIFY(std::abs(answer.candidates[0].confidence + answer.candidates[1].confidence - 1) < 1e-5);
    QVERIFY(answer.warnings.join(' ').contains("which side"));
    QVERIFY(answerer.ask(rendering_, "What is on the left of the image?")
                .answer.warnings.filter("which side")
                .isEmpty());
    QVERIFY(
        answerer.ask(rendering_, QString("it ").repeated(15)).answer.warnings.join(' ').contains("too long"));
  }

  void synonymsShareOneCandidateThatFitsTheQuestion() {
    const test::ScratchFolder scratch;
    test::writeTinyModel(toPath(scratch.path()),
                         {{"T2"}, {"mr - t2 weighted"}, {"T1"}, {"Liver, Heart"}, {"heart and liver"}});
    Answerer answerer({"tiny", "", ModelFolder::read(toPath(scratch.path()))}, {});
    const auto all = answerer.ask(rendering_, "What is it?").answer.candidates;
    QCOMPARE(all.size(), 3U);
    QVERIFY(std::abs(all[0].confidence + all[1].confidence + all[2].confidence - 1) < 1e-5);
    const auto offered = answerer.ask(rendering_, "T1 or T2?").answer.candidates;
    QCOMPARE(offered.size(), 2U);
    QCOMPARE(std::max(offered[0].label, offered[1].label), "T2");
  }

  void answersThatDifferAreNoSynonyms() {
    QVERIFY(saysTheSame("X-Ray", "xr - plain film"));
    QVERIFY(saysTheSame("Two", "2"));
    for (const auto& [one, other] : {std::pair("ct", "ct noncontrast"),
                                     {"nodule", "nodules"},
                                     {"ER+", "ER-"},
                                     {".5 cm", "5 cm"},
                                     {"1,5 cm", "5 cm, 1"},
                                     {"patient's left (image right)", "patient's right (image left)"}}) {
      QCOMPARE_NE(equivalenceKey(one), equivalenceKey(other));
    }
  }

  void theOverlayLiesOnItsCell() {
    const Picture wide{80, 40, 1, std::vector<std::uint8_t>(3200, 90)};
    HeatMap map{4, std::vector<float>(16), {0.25, 0, 0.5, 1}};  // a centre crop
    map.values[3] = 1;                                          // top right
    const auto result = withOverlay(wide, map);
    const auto red = [&](std::size_t x, std::size_t y) { return result.pixels[3 * (y * 80 + x)]; };
    QVERIFY(red(55, 5) > 170);
    QCOMPARE(red(25, 5), 90);
    QCOMPARE(red(55, 35), 90);
    QCOMPARE(red(70, 5), 30);
  }

  void theAssistantRecordsAnswersWithTheirPictures() {
    const test::ScratchFolder scratch;
    test::writeTinyModel(toPath(scratch.path("model")));
    WorkspaceAssistant assistant({scratch.path("workspace"), scratch.path("model")});
    assistant.load();
    const auto rendering = std::make_shared<Rendering>(rendering_);
    const auto answer = assistant.ask(rendering, "'); DROP TABLE answers; -- é").result();
    const auto& best = answer.candidates[0];
    QCOMPARE(assistant.score(rendering, answer.question, best).result(), best.confidence);
    QCOMPARE(assistant.explain(rendering, answer.question, best, {}).result().side, 4);
    VERIFY_REFUSED(assistant.explain(rendering, "Is it?", {.label = "spleen"}, {}).result(), "another model");
    VERIFY_REFUSED(assistant.ask(rendering, " ").result(), "question is empty");

    QVERIFY(assistant.history("other").result().empty());
    const auto recorded = assistant.history("abc").result();
    QCOMPARE(recorded.size(), 1U);
    QCOMPARE(recorded[0].question, answer.question);
    QCOMPARE(recorded[0].picture, rendering_.name);
    QCOMPARE(recorded[0].candidates[0].confidence, best.confidence);
    Workspace workspace(scratch.path("workspace"));
    const auto kept = ImageFile::open(AnswerLog(workspace).picturePath(recorded[0].pictureHash));
    QCOMPARE(render(*kept).picture.pixels, rendering_.picture.pixels);
    QVERIFY(!QFile::permissions(workspace.path()).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
  }

  void theAssistantSaysWhyItHasNoModel() {
    const test::ScratchFolder scratch;
    WorkspaceAssistant assistant({scratch.path(), "absent"});
    const QSignalSpy statuses(&assistant, &Assistant::statusChanged);
    assistant.load();
    VERIFY_REFUSED(assistant.ask(std::make_shared<Rendering>(rendering_), "Is it?").result(),
                   "no model \"absent\"");
    QCOMPARE(statuses.last()[0].value<ModelStatus>().stage, ModelStatus::Stage::Failed);
  }

  void theAssistantFollowsTheActiveModel() {
    const test::ScratchFolder folder;
    Workspace workspace(folder.path());
    ModelStore store(workspace);
    for (const auto* name : {"first", "second"}) {
      store.add(name, [](const Path& target) {
        test::writeTinyModel(target);
        return nlohmann::json::object();
      });
    }
    WorkspaceAssistant assistant({.workspace = folder.path(), .model = "first"});
    assistant.load();
    const auto answering = [&] {
      return assistant.ask(std::make_shared<Rendering>(rendering_), "Is it?").result().model;
    };
    QCOMPARE(answering(), "first");
    const QSignalSpy statuses(&assistant, &Assistant::statusChanged);
    store.activate("second");
    QTRY_VERIFY_WITH_TIMEOUT(!statuses.isEmpty(), 30'000);
    QCOMPARE(answering(), "second");
  }
};

QTEST_GUILESS_MAIN(AskingTest)
#include "asking_test.moc"
