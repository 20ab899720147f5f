#include "inference/engine/engine.h"
#include "tests/support/engine_test.h"
#include "tests/support/tiny_model.h"
#include "training/labelling/auc.h"
#include "training/plateau.h"
#include "training/trainer.h"

namespace radask::test {
namespace {

/// Odd pictures are bright in their top left quarter.
Picture pictureOf(int index) {
  Picture picture{64, 64};
  for (int pixel = 0; pixel < 64 * 64; ++pixel)
    picture.pixels.push_back((index % 2 == 1 && pixel % 64 < 32 && pixel / 64 < 32 ? 220 : 20) + index);
  return picture;
}

struct Variant {
  bool hasExperts = false;
  bool separateResNets = false;
  int tapSide = 0;
  Tuning tuning = Tuning::Fusion;
};

class MmbertVariant : public testing::TestWithParam<Variant> {
 protected:
  MmbertVariant() {
    writeTinyMmbert(scratch.path / "start");
    run = {.start = ModelFolder::read(scratch.path / "start"),
           .set = {.pictures = 24, .loadPicture = pictureOf},
           .options = {.tuning = GetParam().tuning,
                       .epochs = 20,
                       .batchSize = 8,
                       .learningRate = 2e-3,
                       .encoderRateFactor = 0.1,
                       .freshAnswers = true},
           .runtime = {Device::Auto, Precision::Fp32, 1},
           .featureCache = scratch.folder("features"),
           .checkpoint = scratch.path / "checkpoint"};
    run.start.answers = {{"no"}, {"yes"}, {"lung"}, {"liver"}};
    run.start.config.answers = 4;
    if (GetParam().tapSide > 0)
      run.start.fusionWeights.clear();  // a new fusion, which has statistics of its taps
    auto& mmbert = run.start.config.mmbert.value();
    mmbert.tapSide = GetParam().tapSide;
    mmbert.separateResNets = GetParam().separateResNets;
    if (GetParam().hasExperts) mmbert.categories = {"organ", "yes/no"};
    for (int picture = 0; picture < run.set.pictures; ++picture) {
      run.set.pictureKeys.push_back(picture);
      auto& examples = picture < 20 ? run.set.training : run.set.validation;
      examples.push_back({picture, "Is it bright?", {picture % 2}, {}, "yes/no"});
      examples.push_back({picture, "Which organ?", {2 + picture % 2}, {}, "organ"});
    }
  }

  Scratch scratch;
  TrainingRun run;
};

TEST_P(MmbertVariant, LearnsAnswersExplainsThemAndIsFineTuned) {
  EXPECT_EQ(train(run, scratch.folder("new")).validation.at("accuracy"), 1);
  run.start = ModelFolder::read(scratch.path / "new");
  Engine engine(run.start, run.runtime);
  const auto prediction = engine.answer(pictureOf(25), "Which organ?");
  EXPECT_EQ(prediction.best, 3);
  EXPECT_EQ(prediction.category, GetParam().hasExperts ? "organ" : "");
  EXPECT_EQ(engine.answer(pictureOf(26), "Is it bright?").best, 0);
  for (const auto method : {MapMethod::GradCam, MapMethod::Attention, MapMethod::Occlusion}) {
    const auto map = engine.explain(pictureOf(25), "Which organ?", 3, {.method = method, .layer = 4});
    EXPECT_EQ(std::ranges::max(map.values), 1);
    const auto inBrightQuarter = map.values[(map.side + 1) * map.side / 4];
    EXPECT_NE(inBrightQuarter, map.values[(map.side + 1) * map.side * 3 / 4]);
  }

  run.start.answers.push_back({"spleen"});
  ++run.start.config.answers;
  run.set = {.pictures = 4, .loadPicture = pictureOf, .pictureKeys = {0, 1, 2, 3}};
  for (int picture = 0; picture < 4; ++picture)
    run.set.training.push_back({picture, "Where is the liver?", {4}});
  run.featureCache = scratch.folder("lesson");
  for (const auto tuning : {Tuning::Head, Tuning::Adapters}) {
    std::filesystem::remove(run.checkpoint);
    run.options = {.tuning = tuning,
                   .epochs = 3,
                   .leastEpochSteps = 30,
                   .learningRate = tuning == Tuning::Head ? 5e-2 : 5e-3};
    const auto child = scratch.folder(std::to_string(static_cast<int>(tuning)));
    train(run, child);
    EXPECT_EQ(Engine(ModelFolder::read(child), run.runtime).answer(pictureOf(2), "Where is the liver?").best,
              4);
  }
}

INSTANTIATE_TEST_SUITE_P(
    GeneralAndExclusive, MmbertVariant,
    testing::Values(Variant{}, Variant{.hasExperts = true, .tapSide = 2},
                    Variant{.hasExperts = true, .separateResNets = true, .tuning = Tuning::Everything}));

TEST(Plateau, LowersTheRateAfterMoreStallsThanItsPatience) {
  Plateau plateau;
  std::vector<double> factors;
  for (const double loss : {3.0, 2.0, 2.0, 2.5, 1.0, 1.0, 1.0, 1.0}) {
    plateau.observe(loss, /*patience=*/1);
    factors.push_back(plateau.rateFactor);
  }
  EXPECT_THAT(factors, testing::Pointwise(testing::DoubleEq(), {1.0, 1.0, 1.0, 0.1, 0.1, 0.1, 0.01, 0.01}));
}

TEST(AreaUnderRoc, MatchesScikitLearnWithTies) {
  std::vector<ScoredCase> cases;
  for (int i = 0; i < 200; ++i) {
    const bool isPositive = (i * i + i / 3) % 5 < 2;
    cases.push_back({i * 37 % 23 + (isPositive ? 3.0 : 0), isPositive});
  }
  EXPECT_NEAR(areaUnderRoc(cases).value(), 0.597952629466078, 1e-12);
  EXPECT_EQ(areaUnderRoc({{1, true}, {2, true}}), std::nullopt);
}

}  // namespace
}  // namespace radask::test
