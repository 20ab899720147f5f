#include <numeric>

#include <ATen/Context.h>

#include "inference/engine/engine.h"
#include "tests/support/engine_test.h"
#include "tests/support/tiny_model.h"
#include "training/pretraining/masking.h"
#include "training/trainer.h"

namespace radask::test {
namespace {

using testing::Contains;
using testing::Key;

/// Odd pictures are bright with upright stripes, and even ones dark with level stripes.
Picture pictureOf(int index) {
  Picture picture{32, 32};
  for (int pixel = 0; pixel < 32 * 32; ++pixel) {
    const int stripe = (index % 2 == 1 ? pixel : pixel / 32) / 4 % 2;
    picture.pixels.push_back((index % 2 == 1 ? 150 : 20) + 50 * stripe + index);
  }
  return picture;
}

class Pretraining : public testing::Test {
 protected:
  Pretraining() {
    writeTinyModel(scratch.path / "m3ae");
    writeTinyMmbert(scratch.path / "mmbert");
    run = {.set = {.pictures = 40, .loadPicture = pictureOf, .keywords = {"bright", "dark"}},
           .options = {.task = TaskKind::Pretraining,
                       .epochs = 25,
                       .batchSize = 8,
                       .learningRate = 2e-3,
                       .freshAnswers = true,
                       .maskedWords = 0.4,
                       .mimRound = 1,
                       .decoderLayers = 1,
                       .decoderHeads = 1},
           .runtime = {Device::Auto, Precision::Fp32, 1},
           .featureCache = scratch.folder("features"),
           .checkpoint = scratch.path / "checkpoint",
           .onStep = [this](const TrainingProgress& progress) {
             if (progress.endsEpoch) epochs.push_back(progress.validation);
           }};
    for (int picture = 0; picture < run.set.pictures; ++picture) {
      (picture < 24 ? run.set.training : run.set.validation)
          .push_back({picture, picture % 2 == 1 ? "the organ is bright" : "the organ is dark"});
    }
    startFrom("m3ae");
  }

  void startFrom(const std::string& name) {
    std::filesystem::remove(run.checkpoint);
    epochs.clear();
    run.start = ModelFolder::read(scratch.path / name);
    run.start.answers.clear();
    run.start.config.answers = 0;
    run.start.config.hasMatchHead = !run.start.config.mmbert;
  }

  Scratch scratch;
  TrainingRun run;
  std::vector<Validation> epochs;  // the first is from before training
};

TEST_F(Pretraining, EachLossFallsOnHeldOutPairs) {
  const auto result = train(run, scratch.folder("new"));
  for (const auto* loss : {"mlm_loss", "mim_loss", "itm_loss"})
    EXPECT_LT(result.validation.at(loss), 0.8 * epochs.front().measures.at(loss)) << loss;

  const auto& sample = epochs.back().samples.at(0);
  EXPECT_EQ(sample.original.pixels[0], pictureOf(24).pixels[0]);
  const auto error = [&](const Picture& picture) {
    return std::inner_product(picture.pixels.begin(), picture.pixels.end(), sample.original.pixels.begin(), 0,
                              std::plus(), [](int a, int b) { return std::abs(a - b); });
  };
  EXPECT_LT(error(sample.restored), error(sample.masked) / 4);
  std::string caption;
  for (const auto& token : sample.tokens) caption += token.text;
  EXPECT_EQ(caption, " the organ is dark");

  startFrom("new");  // it goes on with the heads that it has
  EXPECT_NEAR(validate(run).at("loss"), result.validation.at("loss"), 1e-3);
}

TEST_F(Pretraining, EachObjectiveCanBeSwitchedOff) {
  run.options.epochs = 1;
  run.options.mlm = 0;
  EXPECT_THAT(
      train(run, scratch.folder("no words")).validation,
      testing::UnorderedElementsAre(Key("loss"), Key("mim_loss"), Key("itm_loss"), Key("itm_accuracy")));
  startFrom("no words");
  run.options.mim = 0;
  EXPECT_THAT(train(run, scratch.folder("pairs")).validation, testing::Not(Contains(Key("mim_loss"))));
  startFrom("m3ae");
  run.options.itm = 0;
  EXPECT_THAT([&] { train(run, scratch.folder("none")); }, failsWith("switched off"));
}

TEST_F(Pretraining, MmbertGuessesKeywordsFromThePicture) {
  startFrom("mmbert");
  run.options.maskedWords = 1;
  run.options.tuning = Tuning::Everything;
  EXPECT_EQ(train(run, scratch.folder("new")).validation.at("mlm_accuracy"), 1);
  const auto& tokens = epochs.back().samples.at(1).tokens;
  EXPECT_EQ(tokens.at(2).guess, "");
  EXPECT_EQ(tokens.at(3).guess, " bright");
}

TEST_F(Pretraining, AModelIsThenTaughtAnswersOnLargerPictures) {
  run.options.epochs = 1;
  train(run, scratch.folder("pretrained"));
  startFrom("pretrained");
  run.start.answers = {{"dark"}, {"bright"}};
  run.start.config.answers = 2;
  run.start.config.imageEncoder.imageSize = 48;
  run.options = {.epochs = 10, .batchSize = 8, .learningRate = 3e-3};
  run.featureCache = scratch.folder("larger");
  for (auto* examples : {&run.set.training, &run.set.validation}) {
    for (auto& example : *examples) example = {example.picture, "which organ", {example.picture % 2}};
  }
  EXPECT_EQ(train(run, scratch.folder("taught")).validation.at("accuracy"), 1);
  EXPECT_EQ(Engine(ModelFolder::read(scratch.path / "taught"), run.runtime)
                .explain(pictureOf(1), "which organ", 1)
                .side,
            6);
}

TEST_F(Pretraining, RandomMaskingKeepsItsSharesAndSparesTheMarks) {
  const auto& config = run.start.config.textEncoder;
  const auto tokenizer = Tokenizer::load(run.start.tokenizerFolder, config);
  const std::string text = "which organ is it the liver is dark";
  const auto whole = (*tokenizer)(text).ids;
  at::manual_seed(1);
  double chosen = 0, masks = 0;
  constexpr int trials = 2000;
  for (int trial = 0; trial < trials; ++trial) {
    const auto [ids, labels] = maskAtRandom(text, *tokenizer, config, 0.25);
    ASSERT_TRUE(labels.front() == notMasked && labels.back() == notMasked);
    for (std::size_t place = 0; place < ids.size(); ++place) {
      ASSERT_EQ(labels[place] == notMasked ? ids[place] : labels[place], whole[place]);
      chosen += labels[place] != notMasked;
      masks += ids[place] == tokenizer->maskId();
    }
  }
  EXPECT_NEAR(chosen / (8 * trials), 0.25, 0.01);
  EXPECT_NEAR(masks / chosen, 0.8 + 0.1 / config.vocabulary, 0.02);
}

}  // namespace
}  // namespace radask::test
