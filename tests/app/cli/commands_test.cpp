// Runs the real program.

#include <QProcess>
#include <QTest>

#include "app/asking/picture_files.h"
#include "app/json.h"
#include "app/paths.h"
#include "inference/json_file.h"
#include "tests/app/imaging/synthetic_dicom.h"
#include "tests/support/pattern_picture.h"
#include "tests/support/program.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/shared_data.h"
#include "tests/support/tiny_model.h"

using namespace radask;

class CommandsTest : public QObject {
  Q_OBJECT

  [[nodiscard]] test::Program program() const { return {"workspace", folder_->path()}; }
  [[nodiscard]] test::Program::Outcome run(const QStringList& arguments) const {
    return program().attempt(arguments);
  }

  std::optional<test::ScratchFolder> folder_;

 private Q_SLOTS:
  void init() {
    folder_.emplace();
    test::writeTinyModel(toPath(folder_->path("tiny")));
    writePng(folder_->path("dark.png"), {2, 2, 1, {10, 20, 30, 40}});
    writePng(folder_->path("bright.png"), {2, 2, 1, {250, 240, 230, 220}});
  }

  void asksAndRemembers() {
    const auto asked = run({"ask", "dark.png", "Which organ?", "[is it, dark]", "--model", "tiny", "--top",
                            "2", "--heatmap", "map.png"});
    QCOMPARE(asked.status, 0);
    QCOMPARE(asked.lines.size(), 2U);
    QCOMPARE(asked.lines[1]["question"], "[is it, dark]");
    QCOMPARE(asked.lines[0]["candidates"].size(), 2U);
    QCOMPARE(asked.lines[0]["answer"], asked.lines[0]["candidates"][0]["answer"]);
    QVERIFY(QFile::exists(folder_->path("map-2.png")));
    const auto history = run({"history"});
    QCOMPARE(history.lines.size(), 2U);
    for (const auto* field : {"id", "image", "question", "candidates", "model"}) {
      QCOMPARE(history.lines[1][field], asked.lines[1][field]);
    }
  }

  void explainsAnyCandidateAndTriesChanges() {
    const QStringList ask{"ask",  "dark.png",  "Which organ?", "--model",
                          "tiny", "--heatmap", "map.png",      "--raw"};
    const auto plain = run(ask + QStringList{"--hide", "0,0,1,2"}).lines.at(0);
    QCOMPARE(plain["calibrated"], false);
    QCOMPARE(plain["map_method"], "gradcam");
    QCOMPARE(plain["words"].at(1)["word"], "organ?");
    QCOMPARE(plain["other_pictures"], 2);
    QVERIFY(plain["what_if"]["candidates"] != plain["candidates"]);

    const auto best = plain["answer"].get<QString>();
    const auto second = plain["candidates"].at(1)["answer"].get<QString>();
    // The parts that speak for one of two answers are those that do not speak for the other.
    const auto forBest =
        run(ask + QStringList{"--map", "Occlusion", "--map-against", second}).lines.at(0)["map"].flatten();
    const auto forSecond =
        run(ask + QStringList{"--map", "occlusion", "--map-for", second, "--map-against", best})
            .lines.at(0)["map"]
            .flatten();
    QVERIFY(forBest != forSecond);
    for (const auto& [cell, value] : forBest.items())
      QCOMPARE(value.get<double>() * forSecond[cell].get<double>(), 0);
    QVERIFY(run(ask + QStringList{"--map-for", "elbow"}).error().contains("no answer \"elbow\""));
    QVERIFY(run(ask + QStringList{"--keep", "5,5,1,1"}).error().contains("outside"));
  }

  void aReplayNeedsNoFileAndReportsAnotherModel() {
    QCOMPARE(run({"ask", "dark.png", "Which organ?", "--model", "tiny", "--precision", "fp32"}).status, 0);
    QVERIFY(QFile::remove(folder_->path("dark.png")));
    const auto again = run({"history", "replay", "1"}).lines.at(0);
    QCOMPARE(again["same"], true);
    QCOMPARE(again["changes"].size(), 0U);

    test::writeTinyModel(toPath(folder_->path("tiny")), {{"spine"}, {"rib"}});
    const auto other = run({"history", "replay", "1"}).lines.at(0);
    QCOMPARE(other["same"], false);
    QVERIFY(other["changes"].at(0).get<QString>().startsWith("The model was"));
    QCOMPARE(run({"history"}).lines.size(), 1U);
    QVERIFY(run({"history", "replay", "2"}).error().contains("no recorded answer 2"));
  }

  void twoRanksTrainWhatOneDoes() {
    folder_->write("data.csv",
                   "image,question,answer\ndark.png,Which organ?,spleen\nbright.png,Which organ?,liver\n"
                   "dark.png,Is it dark?,yes\nbright.png,Is it dark?,no\n");
    folder_->write("passes.json", R"({"training": {"epochs": 5, "batchSize": 4, "passSize": 2}})");
    const QStringList train{"train",       "data.csv",    "--from", "tiny",  "--preset",
                            "passes.json", "--precision", "fp32",   "--name"};
    QCOMPARE(run(train + QStringList{"one"}).status, 0);
    QProcess ranks;
    ranks.setWorkingDirectory(folder_->path());
    ranks.start(RADASK_MPIRUN, QStringList{"-n", "2", "--oversubscribe", "--allow-run-as-root", "--mca",
                                           "pml", "ob1", "--mca", "btl", "self,sm", RADASK_PROGRAM,
                                           "--workspace", "workspace", "--threads", "1"} +
                                   train + QStringList{"two"});
    QVERIFY(ranks.waitForFinished(300'000));
    QVERIFY2(ranks.exitCode() == 0, ranks.readAllStandardError());
    QCOMPARE(run({"jobs"}).lines.size(), 2U);
    const auto logit = [&](const QString& model) {
      return run({"ask", "dark.png", "Which organ?", "--raw", "--precision", "fp32", "--model", model})
          .lines.at(0)["logits"][0]
          .get<double>();
    };
    QCOMPARE_LT(std::abs(logit("two") - logit("one")), std::abs(logit("tiny") - logit("one")) / 1000);
  }

  void learnsToSearchIndexesAndFinds() {
    folder_->write("cases.csv", "image,caption\ndark.png,dark\nbright.png,bright\n");
    QVERIFY(run({"search", "--text", "dark", "--model", "tiny"}).error().contains("Nothing is indexed"));
    QCOMPARE(run({"train", "cases.csv", "--task", "retrieval", "--from", "tiny", "--name", "finder",
                  "--epochs", "1"})
                 .status,
             0);
    const auto scores =
        run({"evaluate", "cases.csv", "--task", "retrieval", "--model", "finder", "--all-pairs"})
            .lines.back();
    QCOMPARE(scores["text_to_image"]["r1"], 1.0);
    QCOMPARE(scores["stages"].size(), 3U);

    const auto indexed = run({"index", "cases.csv", "absent.png", "--model", "finder"});
    QCOMPARE(indexed.status, 1);
    QCOMPARE(indexed.lines.back()["indexed"], 2);
    const auto found = run({"search", "--model", "finder", "--top", "1", "--no-words", "--text", "bright", "",
                            "--text", "[dark]"});
    QCOMPARE(found.status, 1);
    QCOMPARE(found.lines.at(0)["caption"], "bright");
    QVERIFY(found.errorIn(1).contains("empty"));
    QCOMPARE(found.lines.at(2)["query"], "[dark]");
    QCOMPARE(run({"search", "--model", "finder", "--image", "dark.png", "--captions"}).lines.at(0)["caption"],
             "dark");
    QVERIFY(run({"search", "--model", "tiny", "--image", "dark.png"}).error().contains("another model"));
    QCOMPARE(run({"index", "--remove", "cases.csv"}).lines.at(0)["removed"], 2);
  }

  void aBatchKeepsItsOrderAndGoesOnAfterFailures() {
    folder_->write("broken.png", "\x89PNG\r\n\x1a\n");
    folder_->write("lists/batch.csv",
                   "image,question\n../dark.png,a\n../bright.png,b\ngone.png,c\n../broken.png,d\n../"
                   "dark.png,\n../dark.png,f\n");
    const auto result = run({"ask", "--batch", "lists/batch.csv", "--model", "tiny"});
    QCOMPARE(result.status, 1);
    QString order;
    for (const auto& line : result.lines) order += line["question"].get<QString>();
    QCOMPARE(order, "abcdf");
    QVERIFY(result.errorIn(2).contains("gone.png"));
    QVERIFY(result.errorIn(3).contains("broken.png"));
    QVERIFY(result.errorIn(4).contains("batch.csv, line 6: The question is empty"));
    QCOMPARE(result.lines[5]["id"], 3);
  }

  void wrongUsageAndDamageHaveTheirStatuses() {
    QCOMPARE(run({"ask", "dark.png"}).status, 2);
    QCOMPARE(run({"bench", "--device", "abacus"}).status, 2);
    QVERIFY(run({"ask", "dark.png", "Is it?", "--model", "tiny", "--heatmap", "./dark.png"})
                .error()
                .contains("would replace"));
    QFile::resize(folder_->path("tiny/fusion.safetensors"), 20'000);
    const auto damaged = run({"ask", "dark.png", "Is it?", "--model", "tiny"});
    QCOMPARE(damaged.status, 1);
    QVERIFY(damaged.error().contains("fusion.safetensors is damaged"));
  }

  void aKilledTrainingResumesIntoAModelThatLearned() {
    folder_->write("data.csv",
                   "image,question,answer\ndark.png,Which organ?,spleen\nbright.png,Which organ?,liver\n");
    folder_->write("fast.json", R"({"training": {"epochs": 150, "learningRate": 0.003}})");
    QProcess training;
    program().start(training,
                    {"train", "data.csv", "--from", "tiny", "--name", "mine", "--preset", "fast.json"});
    QVERIFY(training.waitForReadyRead(120'000));
    training.kill();
    training.waitForFinished();
    QCOMPARE(run({"jobs"}).lines.at(0)["state"], "interrupted");

    const auto resumed = run({"jobs", "resume", "1"});
    QVERIFY(resumed.lines.at(0)["step"] > 1);
    QCOMPARE(resumed.lines.back()["model"], "mine");
    QCOMPARE(run({"jobs"}).lines.at(0)["state"], "done");
    QCOMPARE(run({"model", "use", "mine"}).lines.at(0)["parent"], "tiny");
    QCOMPARE(run({"evaluate", "data.csv"}).lines.at(0)["accuracy"], 1.0);
    QCOMPARE(run({"evaluate", "data.csv", "--blank-images"}).lines.at(0)["accuracy"], 0.5);
  }

  void plansTrainsComparesAndPassesOnAModel() {
    QByteArray rows = "image,question,answer,split\n";
    for (unsigned seed = 0; seed < 24; ++seed) {
      const auto name = QByteArray::number(seed) + ".png";
      test::writePattern(folder_->path(name), seed, 1, seed % 2 == 0 ? 40 : 255);
      rows += name + ",Which organ?," + (seed % 2 == 0 ? "spleen," : "kidney,") +
              (seed < 12 ? "train\n" : "test\n");
    }
    folder_->write("data.csv", rows);
    const QStringList train{"train",  "data.csv", "--from", "tiny",
                            "--name", "mine",     "--set",  "learningRate=0.01"};
    const auto plan = run(train + QStringList("--dry-run")).lines.at(0);
    QCOMPARE(plan["data"][0]["test"], 12);
    QCOMPARE(plan["new_answers"], Json({"spleen", "kidney"}));
    QVERIFY(plan["seconds"] > 0 && plan["bytes"] > 0);
    QVERIFY(run(train + QStringList{"--set", "epochs=2.5"}).error().contains("must be a number"));
    QVERIFY(run({"jobs"}).lines.empty());
    QCOMPARE(run(train).status, 0);
    QCOMPARE(run({"train", "data.csv", "--from", "mine", "--name", "child", "--epochs", "1"}).status, 0);

    const auto compared =
        run({"model", "compare", "tiny", "mine", "data.csv", "--split", "all", "--cases"}).lines;
    QCOMPARE(compared.size(), 25U);
    QCOMPARE(compared.back()["fixed"], 24);
    QCOMPARE(compared.back()["held_out"]["fixed"], 12);
    QCOMPARE(compared.back()["no_image_baseline"], 0.5);
    QCOMPARE(run({"model", "delete", "mine"}).status, 0);
    QCOMPARE(run({"model", "export", "child", "child.radask-model"}).status, 0);
    QCOMPARE(run({"model", "import", "child.radask-model", "--name", "copy"}).lines.at(0)["name"], "copy");
    const auto before = run({"model", "show", "copy"}).lines;
    QCOMPARE(run({"evaluate", "data.csv", "--split", "all", "--model", "copy", "--precision", "int8"}).status,
             0);
    QVERIFY(run({"model", "show", "copy"}).lines == before);
    const auto evaluated = run({"evaluate", "data.csv", "--split", "all", "--model", "copy"}).lines.at(0);
    QCOMPARE(evaluated["accuracy"], 1.0);
    QCOMPARE(evaluated["overlap"]["same_picture"], 12);
    const auto shown = run({"model", "show", "copy"}).lines.at(0);
    QCOMPARE(shown["lineage"], "tiny → mine → copy");
    QVERIFY(shown["scores"].get<QString>().startsWith("data.csv (all): 100.0%"));
  }

  void uselessDataAreExplainedBeforeAnyJob() {
    const auto refusal = [&](const QByteArray& rows) {
      folder_->write("data.csv", "image,question,answer\n" + rows);
      return run({"train", "data.csv", "--from", "tiny", "--name", "mine", "--detach"}).error();
    };
    QVERIFY(refusal("").contains("no training questions"));
    QVERIFY(refusal("dark.png,Is it?,yes\nbright.png,Is it?,Yes\n").contains("the same answer"));
    QVERIFY(refusal("dark.png,Is it?,yes\ngone.png,Is it?,no\n").contains("1 of 2 images are missing"));
    QVERIFY(run({"jobs"}).lines.empty());
  }

  void importsListsAndFindsMovedFiles() {
    test::ctSlice(5).write(folder_->path("study/a"));
    test::ctSlice(0).write(folder_->path("study/b"));
    folder_->write("study/notes.txt", "not an image");
    const auto statuses = [&](const QStringList& arguments) {
      QStringList found;
      for (const auto& line : run(arguments).lines) found << line["status"].get<QString>();
      found.sort();
      return found.join(' ');
    };
    QCOMPARE(statuses({"import", "study"}), "added added skipped");
    QCOMPARE(statuses({"import", "study"}), "known known skipped");
    QCOMPARE(statuses({"inspect", "study/a", "study/notes.txt"}), "damaged image");
    QVERIFY(QDir(folder_->path()).rename("study", "moved"));
    QCOMPARE(run({"import", "--locate", "moved"}).status, 0);
    QCOMPARE(run({"series"}).lines.at(0)["files"],
             Json({folder_->path("moved/b"), folder_->path("moved/a")}));
  }

  void theStarterAnswersOnRealImages() {
    const auto images = test::sharedPath("data/slake/imgs");
    if (!std::filesystem::exists(images)) QSKIP("the public data sets are missing");
    qputenv("HF_HUB_OFFLINE", "1");
    // An axial CT of the validation split.
    const auto result = run(
        {"ask", fromPath(images / "xmlab207/source.jpg"), "What modality is this?", "Where is the liver?"});
    if (result.error().contains("HF_HUB_OFFLINE")) QSKIP("the starter's encoders have not been downloaded");
    QVERIFY(result.lines.at(0)["answer"].get<QString>().startsWith("ct", Qt::CaseInsensitive));
    QVERIFY(result.lines.at(1)["answer"].get<QString>().startsWith("patient's right"));
  }

  void int8AnswersAreRecordedAndReplayedAsSuch() {
    const auto asked =
        program()({"ask", "dark.png", "Which organ?", "--model", "tiny", "--precision", "INT8"});
    QCOMPARE(asked.at(0)["precision"], "int8");
    QCOMPARE(program()({"history", "replay", "1", "--model", "tiny"}).at(0)["precision"], "int8");
  }

  void aboutTellsHowModelsWouldRun() {
    const auto about = program()({"about", "--precision", "fp32", "--device", "cpu"}).at(0);
    QCOMPARE(about["radask"], RADASK_VERSION);
    QCOMPARE(about["precision"], "fp32");
    QCOMPARE(about["threads"], "1");
  }

  void benchTimesEveryCase() {
    const auto result =
        run({"bench", "--size", "compact", "--cases", "answer,follow_up,explain", "--seconds", "0"});
    QCOMPARE(result.lines.size(), 3U);
    QCOMPARE(result.lines[1]["case"], "follow_up");
    QVERIFY(result.lines[1]["ms"] > 0);
  }

  void reproducesTheAuthorsValuesFromFileAndQuestion_data() {
    QTest::addColumn<QString>("checkpoint");
    QTest::newRow("M3AE") << "reference/m3ae-tiny/model.ckpt";
    QTest::newRow("MMBERT") << "reference/mmbert-tiny/model.safetensors";
  }

  void reproducesTheAuthorsValuesFromFileAndQuestion() {
    QFETCH(QString, checkpoint);
    const auto file = test::sharedPath(toPath(checkpoint));
    const auto source = file.parent_path();
    if (!std::filesystem::exists(source)) QSKIP("the reference model is missing");
    QCOMPARE(run({"model", "import", fromPath(file), "--tokenizer", fromPath(source), "--answers",
                  fromPath(source / "answers.txt"), "--name", "reference"})
                 .status,
             0);
    for (const auto& line : readLines(source / "cases.jsonl")) {
      const auto expected = Json::parse(line);
      const auto image = fromPath(source / expected["image"].get<std::string>());
      const auto ours = run({"--model", "reference", "--precision", "fp32", "ask", image,
                             expected["question"].get<QString>(), "--raw"})
                            .lines.at(0);
      QCOMPARE(ours["token_ids"], expected["token_ids"]);
      for (std::size_t i = 0; i < expected["logits"].size(); ++i) {
        QCOMPARE_LT(std::abs(ours["logits"][i].get<double>() - expected["logits"][i].get<double>()), 1e-4);
      }
    }
  }
};

QTEST_GUILESS_MAIN(CommandsTest)
#include "commands_test.moc"
