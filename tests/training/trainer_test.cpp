#include "training/trainer.h"

#include "inference/engine/engine.h"
#include "tests/support/engine_test.h"
#include "tests/support/tiny_model.h"

namespace radask::test {
namespace {

/// Odd pictures are bright and even ones dark.
Picture pictureOf(int index) {
  return {8, 8, 1, std::vector<std::uint8_t>(64, (index % 2 == 1 ? 180 : 30) + index)};
}

/// The right answer depends on both the picture and the question.
class Training : public testing::Test {
 protected:
  Training() {
    writeTinyModel(scratch.path / "start", {{"yes"}, {"no"}});
    run = {.start = ModelFolder::read(scratch.path / "start"),
           .set = {.pictures = 24, .loadPicture = pictureOf},
           .options = {.epochs = 20, .batchSize = 8, .learningRate = 3e-3, .views = 2},
           .runtime = {Device::Cpu, Precision::Fp32, 1},
           .featureCache = scratch.folder("features"),
           .checkpoint = scratch.path / "checkpoint"};
    for (int picture = 0; picture < run.set.pictures; ++picture) {
      auto& examples = picture < 20 ? run.set.training : run.set.validation;
      examples.push_back({picture, "Is it bright?", {1 - picture % 2}});
      examples.push_back({picture, "Is the organ dark?", {picture % 2}});
    }
  }

  [[nodiscard]] Prediction ask(const Path& model, int picture, std::string_view question) const {
    return Engine(ModelFolder::read(scratch.path / model), run.runtime).answer(pictureOf(picture), question);
  }

  Scratch scratch;
  TrainingRun run;
};

TEST_F(Training, LearnsFromPictureAndQuestionTogether) {
  EXPECT_EQ(train(run, scratch.folder("new")).validationAccuracy, 1.0);
  std::filesystem::remove_all(scratch.path / "start");  // a model outlives its parent
  EXPECT_GT(ask("new", 25, "Is it bright?").confidences[0], 0.8);
  EXPECT_GT(ask("new", 26, "Is it bright?").confidences[1], 0.8);
  EXPECT_GT(ask("new", 26, "Is the organ dark?").confidences[0], 0.8);
}

TEST_F(Training, AResumedRunEndsWithTheSameWeights) {
  run.options.epochs = 4;
  run.set.validation.clear();
  train(run, scratch.folder("unbroken"));
  std::filesystem::remove(run.checkpoint);

  run.onStep = [](const TrainingProgress& progress) {
    if (progress.step == 12) throw Error("power cut");
  };
  EXPECT_THAT([&] { train(run, scratch.folder("resumed")); }, failsWith("power cut"));
  std::vector<int> steps;
  run.onStep = [&](const TrainingProgress& progress) { steps.push_back(progress.step); };
  train(run, scratch.path / "resumed");
  EXPECT_EQ(steps.front(), 11);
  EXPECT_TRUE(readFile(scratch.path / "resumed/fusion.safetensors") ==
              readFile(scratch.path / "unbroken/fusion.safetensors"));
}

TEST_F(Training, NewAnswersExtendTheHeadAndKeepItsRows) {
  run.start.answers.push_back({"perhaps"});
  run.start.config.answers = 3;
  run.options = {.epochs = 1, .learningRate = 1e-9};
  train(run, scratch.folder("new"));
  const auto before = ask("start", 1, "Is it bright?").logits;
  EXPECT_THAT(ask("new", 1, "Is it bright?").logits,
              testing::ElementsAre(testing::FloatNear(before[0], 1e-4), testing::FloatNear(before[1], 1e-4),
                                   testing::Le(std::ranges::max(before))));
}

TEST_F(Training, BadOptionsAreNamed) {
  run.options.batchSize = 0;
  EXPECT_THAT([&] { train(run, scratch.path); }, failsWith("batchSize is 0"));
}

}  // namespace
}  // namespace radask::test
