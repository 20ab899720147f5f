// The papers' experiments, with the real program and tiny models.

#include <QTest>

#include "app/jobs/preset.h"
#include "app/paths.h"
#include "inference/json_file.h"
#include "tests/support/pattern_picture.h"
#include "tests/support/program.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/tiny_model.h"

using namespace radask;

class ExperimentsTest : public QObject {
  Q_OBJECT

  static constexpr int pictures = 30;

  [[nodiscard]] test::Program program() const { return {"workspace", folder_->path()}; }
  [[nodiscard]] test::Program::Outcome run(const QString& arguments) const {
    return program().attempt(arguments.split(' '));
  }
  /// Of a command that must go well.
  [[nodiscard]] Json last(const QString& arguments) const { return program()(arguments.split(' ')).back(); }

  /// `cells` gives a picture's rows. Odd pictures are bright.
  void writeTable(const QString& name, const QString& columns,
                  const std::function<QStringList(bool isBright)>& cells) const {
    auto table = "image,split," + columns + '\n';
    for (int number = 0; number < pictures; ++number) {
      const QString split = number < 18 ? "train" : number < 24 ? "validation" : "test";
      for (const auto& row : cells(number % 2 == 1))
        table += pictureName(number) + ',' + split + ',' + row + '\n';
    }
    folder_->write(name, table.toUtf8());
  }

  static QString pictureName(int number) {
    return QString("films/%1/%2.png").arg(number % 2 == 1 ? "bright" : "dark").arg(number);
  }

  std::optional<test::ScratchFolder> folder_;

 private Q_SLOTS:
  void init() {
    folder_.emplace();
    test::writeTinyModel(toPath(folder_->path("m3ae")));
    test::writeTinyMmbert(toPath(folder_->path("mmbert")));
    for (int number = 0; number < pictures; ++number)
      test::writePattern(folder_->path(pictureName(number)), number, 1, number % 2 == 1 ? 255 : 40);
    writeTable("captions.csv", "caption,keywords", [](bool isBright) {
      return QStringList(isBright ? "the organ is bright,bright" : "the organ is dark,dark");
    });
  }

  void everyPresetIsValid() {
    QVERIFY(presetNames().size() > 20);
    for (const auto& name : presetNames()) trainingOptionsOf(readPreset(name)).check();
    const auto slake = trainingOptionsOf(readPreset("m3ae-slake"));
    QCOMPARE(slake.learningRate * slake.encoderRateFactor, 5e-6);
    QCOMPARE(slake.learningRate * slake.headRateFactor, 50 * 5e-6);
    QCOMPARE(slake.steps, 0);
    QCOMPARE(trainingOptionsOf(readPreset("m3ae-compact", "pretrain")).decoderLayers, 1);
  }

  void mmbertIsPretrainedAndThenGainsExperts() {
    folder_->write("pretrain.json",
                   R"({"training": {"epochs": 5, "batchSize": 6, "learningRate": 0.003, "maskedWords": 1}})");
    QVERIFY(last("train captions.csv --task pretrain --from mmbert --preset pretrain.json --name base")
                .contains("validation_mlm_loss"));
    QCOMPARE_LT(last("evaluate captions.csv --task pretrain --model base")["mlm_loss"].get<double>(),
                std::log(16));
    QVERIFY(run("ask films/dark/0.png which --model base").error().contains("no answers"));

    writeTable("questions.csv", "category,question,answer", [](bool isBright) -> QStringList {
      return {isBright ? "organ,which organ,liver" : "organ,which organ,lung",
              isBright ? "organ,is it dark,no" : "organ,is it dark,yes"};
    });
    folder_->write(
        "experts.json",
        R"({"exclusive": true, "training": {"epochs": 20, "batchSize": 6, "learningRate": 0.003}})");
    const auto spread =
        last("train --seed 1 2 questions.csv --from base --preset experts.json --name experts");
    QCOMPARE(spread["models"], Json({"experts-seed1", "experts-seed2"}));
    QCOMPARE(spread["mean"]["validation_accuracy"], 1);
    const auto score = last("evaluate questions.csv --model experts-seed2");
    QCOMPARE(score["router_accuracy"], 1);
    QCOMPARE(score["by_category"]["yes/no"], Json({{"questions", 6}, {"accuracy", 1}, {"bleu", 1}}));
    QCOMPARE(last("ask films/bright/1.png which --model experts-seed1 --heatmap map.png")["model"],
             "experts-seed1");
    QVERIFY(run("train captions.csv --task retrieval --from base --name search").error().contains("MMBERT"));
  }

  void severalModelsGiveAMeanAndDeviation() {
    writeTable("questions.csv", "question,answer", [](bool isBright) {
      return QStringList(isBright ? "which organ,liver" : "which organ,lung");
    });
    std::ignore = last("train questions.csv --from m3ae --name taught");
    const auto lines = run("evaluate questions.csv --models m3ae taught").lines;
    const double first = lines.at(0)["accuracy"];
    const double second = lines.at(1)["accuracy"];
    QCOMPARE_LT(first, second);
    QCOMPARE(lines.at(2)["mean"]["accuracy"].get<double>(), (first + second) / 2);
    QCOMPARE(lines.at(2)["deviation"]["accuracy"].get<double>(), (second - first) / std::sqrt(2));
  }

  void aClassifierOfPicturesNeedsNoQuestionAndAnswersNone() {
    std::ignore = last(
        "train films --task classify --from m3ae --set labelFraction=0.5 --set learningRate=0.005 --name "
        "labels");
    QCOMPARE(last("evaluate films --model labels")["auc"], 1);
    QCOMPARE(last("ask films/bright/1.png --model labels --heatmap map.png")["answer"], "bright");
    QVERIFY(last("ask films/bright/1.png fracture? --model labels")["answer"].is_null());
    QCOMPARE(run("ask films/bright/1.png --model m3ae").status, 2);
  }

  void aFolderNamedLikeAPublicSetIsExportedAsPrivate() {
    QDir root(folder_->path());
    QVERIFY(root.rename("films/bright", "films/bright 19610317") && root.rename("films", "CheXpert"));
    std::ignore = last("train CheXpert --task classify --from m3ae --epochs 1 --name labels");
    // As if it had been trained from nothing, since a parent alone makes a model private.
    const auto cardFile = toPath(folder_->path("workspace/models/labels/card.json"));
    auto card = readJson(cardFile, [](const Json& json) { return json; });
    QCOMPARE(card["data"][0]["name"], "CheXpert");
    card.erase("parent");
    writeJson(cardFile, card);

    std::ignore = last("model export labels labels.radask-model");
    const auto bytes = test::contentsOf(folder_->path("labels.radask-model"));
    QVERIFY(bytes.contains("private set 1") && !bytes.contains("CheXpert"));
    QVERIFY(bytes.contains("bright [removed]") && !bytes.contains("19610317"));
  }

  void aClassifierReadsPictureAndText() {
    writeTable("texts.csv", "text,label", [](bool isBright) -> QStringList {
      return {"is it liver or dark,other", isBright ? "the organ,bright" : "the organ,dark"};
    });
    std::ignore = last("train texts.csv --task classify --from m3ae --set learningRate=0.002 --name classes");
    const auto score = last("evaluate texts.csv --task classify --model classes");
    QCOMPARE(score["accuracy"], 1);
    QCOMPARE(score["withheld"], 0);
  }
};

QTEST_GUILESS_MAIN(ExperimentsTest)
#include "experiments_test.moc"
