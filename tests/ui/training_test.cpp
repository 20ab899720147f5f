// The Train and Models pages, with real workers.

#include <nlohmann/json.hpp>

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "app/asking/answer_log.h"
#include "app/asking/workspace_assistant.h"
#include "app/jobs/job_store.h"
#include "app/jobs/training_order.h"
#include "app/jobs/worker.h"
#include "app/models/model_store.h"
#include "app/paths.h"
#include "app/workspace/workspace.h"
#include "tests/support/pattern_picture.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/tiny_model.h"
#include "tests/ui/support/desk.h"
#include "ui/models/case_window.h"
#include "ui/review/answer_field.h"
#include "ui/widgets/line_plot.h"
#include "ui/widgets/thumbnail_grid.h"

namespace radask::test {
namespace {

constexpr int workerPatienceMs = 240'000;  // a worker gets only the time that other programs leave

/// A workspace whose active model knows neither spleen nor kidney, and pictures of both: even ones are dark.
struct Practice : ScratchFolder {
  static constexpr int pictures = 16;

  Practice() {
    for (int number = 0; number < pictures; ++number)
      writePattern(picture(number), number, 1, number % 2 == 0 ? 40 : 255);
    addModel("tiny");
    models.activate("tiny");
  }

  [[nodiscard]] QString picture(int number) const { return path(QString("%1.png").arg(number)); }
  static QString organ(int number) { return number % 2 == 0 ? "spleen" : "kidney"; }

  void addModel(const QString& name) {
    models.add(name, [](const Path& folder) {
      writeTinyModel(folder);
      return nlohmann::json::object();
    });
  }

  Workspace workspace{path("workspace")};
  ModelStore models{workspace};
  JobStore jobs{workspace};
  WorkspaceAssistant assistant{{.workspace = workspace.path(), .runtime = {.threads = 1}}};
};

void addTable(Desk& desk, const QString& path) {
  desk.trigger("A table of questions");
  desk.choosePath(path);
  desk.activate();
}

class TrainingTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void theWholeLoop() {
    Practice practice;
    Desk desk(practice.assistant, practice.workspace.path());
    for (int number = 0; number < Practice::pictures; ++number) {
      desk.open(practice.picture(number));
      desk.ask("Which organ?");
      waitUntil([&] { return desk.says("Is it right?"); });
      Desk::press(Qt::ALT | Qt::Key_X);
      waitUntil([&] { return desk.says("Verdict saved"); });
      desk.find<ui::AnswerField>().setFocus();
      QTest::keyClicks(QApplication::focusWidget(), Practice::organ(number));
      Desk::press(Qt::Key_Return);
    }
    const auto corrected = [&] {
      auto count =
          practice.workspace.database().run("SELECT count(*) FROM verdicts WHERE right_answer <> ''");
      return count.next() ? count.value(0).toInt() : 0;
    };
    QTRY_COMPARE(corrected(), Practice::pictures);

    Desk::press(Qt::CTRL | Qt::Key_2);
    desk.click("Freeze");
    auto& setName = desk.find<QLineEdit>("setName");
    setName.activateWindow();
    waitUntil([&] { return setName.hasFocus(); });
    QTest::keyClicks(&setName, "corrections");
    Desk::press(Qt::Key_Return);
    desk.click("OK");
    desk.activate();

    Desk::press(Qt::CTRL | Qt::Key_4);
    waitUntil([&] { return desk.says("GB of memory"); });
    QVERIFY(desk.says("corrections") && desk.says("spleen") && desk.says("overlap may go unseen"));
    desk.click("Start training");
    QTRY_VERIFY_WITH_TIMEOUT(
        desk.says("Train fine-tune-1: Done") && practice.jobs.list().back().state == JobState::Done,
        workerPatienceMs);
    const auto& loss = desk.find<ui::LinePlot>("lossPlot");
    QTRY_VERIFY(loss.lines().at(0).points.size() > 10);
    QCOMPARE_LT(loss.lines()[0].points.last().y(), loss.lines()[0].points.first().y());
    QCOMPARE(practice.models.activeName(), "tiny");

    desk.click("See the result");
    waitUntil([&] { return desk.says("Too few held-out cases to tell: 0"); });  // all were picked by hand
    const auto& fixed = desk.find<ui::ThumbnailGrid>("fixedCases");
    QCOMPARE(fixed.model()->rowCount(), Practice::pictures);
    QTest::mouseClick(fixed.viewport(), Qt::LeftButton, {},
                      fixed.visualRect(fixed.model()->index(0, 0)).center());
    waitUntil([&] { return desk.says(" · correct · ") && desk.says(" · wrong · "); });
    for (const auto* picture : desk.window.findChildren<QLabel*>("casePicture"))
      QVERIFY(!picture->pixmap().isNull());
    desk.find<ui::CaseWindow>().close();
    desk.activate();

    desk.click("Make active");
    Desk::press(Qt::CTRL | Qt::Key_1);
    waitUntil([&] { return desk.says("Model fine-tune-1"); });
    desk.ask("Which organ?");
    const AnswerLog log(practice.workspace);
    QTRY_COMPARE(log.answers().back().model, "fine-tune-1");
    QCOMPARE(log.answers().back().candidates.at(0).answer, Practice::organ(Practice::pictures - 1));
  }

  void uselessDataAreExplainedBeforeTraining_data() {
    QTest::addColumn<QByteArray>("rows");
    QTest::addColumn<QString>("explanation");
    QTest::newRow("empty") << QByteArray() << "no training questions";
    QTest::newRow("one class") << QByteArray("0.png,Is it?,yes\n1.png,Is it?,yes") << "the same answer";
    QTest::newRow("missing") << QByteArray("0.png,Is it?,yes\ngone.png,Is it?,no")
                             << "1 of 2 images are missing";
    QTest::newRow("no image") << QByteArray("0.png,Is it?,yes\ndata.csv,Is it?,no")
                              << "1 of 2 pictures cannot be read";
  }

  void uselessDataAreExplainedBeforeTraining() {
    QFETCH(QByteArray, rows);
    QFETCH(QString, explanation);
    Practice practice;
    Desk desk(practice.assistant, practice.workspace.path());
    Desk::press(Qt::CTRL | Qt::Key_4);
    addTable(desk, practice.write("data.csv", "image,question,answer\n" + rows));
    waitUntil([&] { return desk.says(explanation); });
    QVERIFY(!desk.find<QPushButton>("startTraining").isEnabled());
  }

  void aJobOutlivesTheWindowAndCanBeStoppedAndResumed() {
    Practice practice;
    const auto stopAtTheEnd = qScopeGuard([&] {
      if (!practice.jobs.list().empty()) practice.jobs.cancel(1);
    });
    const auto step = [&] { return practice.jobs.find(1).progress.step; };
    {
      Desk desk(practice.assistant, practice.workspace.path());
      Desk::press(Qt::CTRL | Qt::Key_4);
      addTable(desk, practice.write("data.csv", "image,question,answer\n0.png,Is it?,yes\n1.png,Is it?,no"));
      desk.click("Advanced");
      QTest::keyClicks(&desk.find<QLineEdit>("epochs"), "10000");
      desk.click("Start training");
      waitUntil([&] { return desk.says("Train fine-tune-1"); });
    }
    QTRY_VERIFY_WITH_TIMEOUT(step() > 0, workerPatienceMs);

    Desk desk(practice.assistant, practice.workspace.path());
    desk.click("Show the job");
    desk.click("Stop");
    QTRY_VERIFY_WITH_TIMEOUT(desk.says("Train fine-tune-1: Stopped"), workerPatienceMs);
    const int stoppedAt = step();
    desk.click("Resume");
    QTRY_VERIFY_WITH_TIMEOUT(step() > stoppedAt, workerPatienceMs);
    QCOMPARE(std::ranges::count_if(practice.jobs.log(1),
                                   [](const auto& entry) { return entry.record.contains("\"step\":1,"); }),
             1);
  }

  void pretrainingShowsItsMaskedPicturesAndWords() {
    Practice practice;
    QByteArray table = "image,split,caption\n";
    for (int number = 0; number < Practice::pictures; ++number)
      table += QByteArray::number(number) + (number < 12 ? ".png,train," : ".png,validation,") +
               "it is the <b>liver " + QByteArray::number(number) + '\n';
    const auto preset = practice.write(
        "tiny.json", R"({"training": {"task": "pretrain", "epochs": 2, "mlm": 0, "decoderLayers": 1}})");
    Desk desk(practice.assistant, practice.workspace.path());
    Desk::press(Qt::CTRL | Qt::Key_4);
    desk.click("Experiment");
    QTRY_VERIFY(desk.find<QComboBox>("experiment").findText("mmbert-exclusive") >= 0);
    runDetached(practice.workspace,
                trainingOrder(practice.workspace, {.datasets = {practice.write("captions.csv", table)},
                                                   .name = "base",
                                                   .from = "tiny",
                                                   .preset = preset}));
    desk.click("Show the job");
    QTRY_VERIFY_WITH_TIMEOUT(desk.says("Train base: Done") && desk.says("Restored"), workerPatienceMs);
    QVERIFY(desk.find<QLabel>("maskedCaption").text().contains("&lt;b&gt;liver"));
    QCOMPARE(desk.find<ui::LinePlot>("lossPlot").lines().size(), 3U);
  }

  void exportsImportsRollsBackAndDeletes() {
    Practice practice;
    Desk desk(practice.assistant, practice.workspace.path());
    Desk::press(Qt::CTRL | Qt::Key_5);
    desk.click("Export…");
    desk.choosePath(practice.path("shared"));
    waitUntil([&] { return desk.says("Wrote"); });
    desk.click("OK");
    desk.activate();

    desk.click("Import…");
    desk.choosePath(practice.path("shared.radask-model"));
    desk.click("Add the model");
    waitUntil([&] { return desk.says("There already is a model"); });
    desk.find<QLineEdit>("importName").setText("colleague");
    desk.click("Add the model");
    desk.click("Make active");
    QTRY_COMPARE(practice.models.activeName(), "colleague");
    desk.click("Roll back to tiny");
    QTRY_COMPARE(practice.models.activeName(), "tiny");
    desk.click("Delete…");
    desk.click("Delete the model");
    QTRY_COMPARE(practice.models.list().size(), 2U);
  }
};

}  // namespace
}  // namespace radask::test

RADASK_WINDOW_TEST_MAIN(radask::test::TrainingTest)
#include "training_test.moc"
