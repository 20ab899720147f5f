#include "training/trainer.h"

#include <c10/util/Exception.h>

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
           .runtime = {Device::Auto, Precision::Fp32, 1},
           .featureCache = scratch.folder("features"),
           .checkpoint = scratch.path / "checkpoint"};
    for (int picture = 0; picture < run.set.pictures; ++picture) {
      run.set.pictureKeys.push_back(picture);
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
  EXPECT_EQ(train(run, scratch.folder("new")).validation.at("accuracy"), 1.0);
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

TEST_F(Training, AStoppedRunWritesNoModelAndGoesOnFromItsLastStep) {
  int steps = 0;
  run.shouldStop = [&] { return ++steps == 7; };
  EXPECT_TRUE(train(run, scratch.folder("new")).stopped);
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path / "new"));
  EXPECT_FALSE(train(run, scratch.path / "new").stopped);
  EXPECT_EQ(steps, 100);
}

TEST_F(Training, PassesAddUpToTheBatch) {
  run.options = {.tuning = Tuning::Head, .epochs = 2, .batchSize = 8, .learningRate = 1e-3};
  train(run, scratch.folder("whole"));
  std::filesystem::remove(run.checkpoint);
  run.options.passSize = 3;
  train(run, scratch.folder("parts"));
  EXPECT_THAT(ask("parts", 1, "Is it bright?").logits,
              testing::Pointwise(testing::FloatNear(1e-4), ask("whole", 1, "Is it bright?").logits));
}

TEST_F(Training, TheEstimateGrowsWithTheRun) {
  run.options.epochs = 1;
  const auto brief = estimateTraining(run, scratch.folder("brief"));
  run.options.epochs = 10000;
  run.options.tuning = Tuning::Everything;
  const auto large = estimateTraining(run, scratch.folder("large"));
  EXPECT_GT(large.seconds, brief.seconds);
  EXPECT_GT(large.bytes, brief.bytes);
  EXPECT_TRUE(std::filesystem::is_empty(run.featureCache));
}

class FineTuning : public Training, public testing::WithParamInterface<Tuning> {
 protected:
  /// Trains a parent, and then sets up a lesson that has one new answer and bright pictures alone.
  FineTuning() {
    train(run, scratch.folder("parent"));
    run.start = ModelFolder::read(scratch.path / "parent");
    run.start.answers.push_back({"liver"});
    run.start.config.answers = 3;
    run.set = {.pictures = 4, .loadPicture = [](int index) { return pictureOf(2 * index + 1); }};
    for (int picture = 0; picture < 4; ++picture)
      run.set.training.push_back({picture, "Which liver show?", {2}});
    run.options = {.tuning = GetParam(),
                   .epochs = 4,
                   .leastEpochSteps = 30,
                   .learningRate = 3e-3,
                   .encoderRateFactor = 0.05,
                   .retention = 4};
    run.featureCache = scratch.folder("lesson");
  }

  void tune(const std::string& name) {
    std::filesystem::remove(run.checkpoint);
    train(run, scratch.folder(name));
  }
};

TEST_P(FineTuning, LearnsTheLessonAndKeepsTheRest) {
  tune("child");
  EXPECT_GT(ask("child", 9, "Which liver show?").confidences[2], 0.5);
  EXPECT_GT(ask("child", 9, "Is it bright?").confidences[0], 0.7);
  EXPECT_GT(ask("child", 10, "Is it bright?").confidences[1], 0.7);

  run.options.retention = 0;
  tune("forgetful");
  EXPECT_LT(ask("forgetful", 9, "Is it bright?").confidences[0], 0.5);
}

TEST_P(FineTuning, AChildCanBeTunedAgainAndOutlivesItsParents) {
  tune("child");
  const auto before = ask("child", 9, "Is it bright?").logits;
  run.start = ModelFolder::read(scratch.path / "child");
  run.featureCache = scratch.folder("second lesson");
  for (const auto tuning : {Tuning::Head, Tuning::Adapters, Tuning::Everything}) {
    run.options = {.tuning = tuning, .epochs = 1, .learningRate = 1e-9};
    tune(std::to_string(static_cast<int>(tuning)));
  }
  for (const auto* gone : {"start", "parent", "child"}) std::filesystem::remove_all(scratch.path / gone);
  for (const auto* name : {"0", "2", "3"}) {
    EXPECT_THAT(ask(name, 9, "Is it bright?").logits, testing::Pointwise(testing::FloatNear(1e-3), before));
  }
}

INSTANTIATE_TEST_SUITE_P(AtEveryDepth, FineTuning,
                         testing::Values(Tuning::Head, Tuning::Adapters, Tuning::Everything));

TEST_F(Training, AFullGpuGetsSmallerPassesAndThenLeavesTheWorkToTheCpu) {
  std::vector<std::string> notes;
  run.onNote = [&](const std::string& note) { notes.push_back(note); };
  run.onStep = [&](const TrainingProgress& progress) {
    TORCH_CHECK_WITH(OutOfMemoryError, progress.step < 12 || notes.size() == 4, "CUDA out of memory.");
  };
  EXPECT_EQ(train(run, scratch.folder("new")).validation.at("accuracy"), 1.0);
  using testing::HasSubstr;
  EXPECT_THAT(
      notes, testing::ElementsAre(HasSubstr("of 4"), HasSubstr("of 2"), HasSubstr("of 1"), HasSubstr("CPU")));
}

TEST_F(Training, BadOptionsAreNamed) {
  run.options.batchSize = 0;
  EXPECT_THAT([&] { train(run, scratch.path); }, failsWith("batchSize is 0"));
}

}  // namespace
}  // namespace radask::test
