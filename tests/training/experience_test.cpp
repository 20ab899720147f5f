#include "inference/checks/experience.h"

#include <random>

#include <ATen/ops/tensor.h>

#include "inference/checks/shared_experience.h"
#include "inference/checks/speller.h"
#include "inference/engine/engine.h"
#include "tests/support/engine_test.h"
#include "tests/support/tiny_model.h"
#include "training/answering/calibration.h"
#include "training/answering/rewording.h"
#include "training/trainer.h"

namespace radask::test {
namespace {

/// A grey slope with a white or black square in one of the 16 cells.
Picture markedAt(int index) {
  Picture picture{32, 32, 1};
  for (int y = 0; y < 32; ++y) {
    for (int x = 0; x < 32; ++x)
      picture.pixels.push_back((y / 8) * 4 + x / 8 == index % 16 ? (index / 16 % 2 == 0 ? 255 : 0)
                                                                 : 110 + x + index / 16);
  }
  return picture;
}

/// Teaches the mark's colour, with 12 pictures of "bright" and 3 of "dark" as findings.
class Experienced : public testing::Test {
 protected:
  Experienced() {
    writeTinyModel(scratch.path / "start", {{"yes"}, {"no"}, {"white"}, {"black"}});
    run = {.start = ModelFolder::read(scratch.path / "start"),
           .set = {.pictures = 176, .loadPicture = markedAt},
           .options = {.epochs = 12, .batchSize = 16, .learningRate = 3e-3, .focus = 2},
           .runtime = {Device::Auto, Precision::Fp32, 1},
           .featureCache = scratch.folder("features")};
    for (int picture = 0; picture < run.set.pictures; ++picture) {
      run.set.pictureKeys.push_back(picture);
      const int row = picture % 16 / 4;
      const Example colour{
          picture, "Which is it?", {2 + picture / 16 % 2}, {{8.0 * (picture % 4), 8.0 * row, 8, 8}}};
      (picture < 64 ? run.set.training : run.set.validation).push_back(colour);
      if (picture < 16) run.set.training.push_back({picture, "Is it bright?", {picture < 12 ? 0 : 1}});
      if (picture < 16) run.set.training.push_back({picture, "Is it dark?", {picture < 3 ? 0 : 1}});
    }
  }

  Engine trained(const std::string& name) {
    run.checkpoint = scratch.path / (name + ".checkpoint");
    train(run, scratch.folder(name));
    run.start = ModelFolder::read(scratch.path / name);
    return {run.start, run.runtime};
  }

  Engine trainedFromNothing() {
    run.start.fusionWeights.clear();
    return trained("new");
  }

  Scratch scratch;
  TrainingRun run;
};

TEST_F(Experienced, DeclinesWhatItHasNotLearned) {
  run.options.epochs = 1;
  auto engine = trainedFromNothing();
  const auto doubtOf = [&](const Picture& picture, const char* question) {
    return engine.answer(picture, question).doubt;
  };
  EXPECT_FALSE(doubtOf(markedAt(70), "Is it bright?"));
  EXPECT_THAT(doubtOf(markedAt(70), "is it DARK"),
              testing::Optional(testing::FieldsAre(Doubt::Kind::RareFinding, "dark", 3)));
  EXPECT_EQ(doubtOf(markedAt(70), "Is it white or grey?").value().subject, "grey");
  EXPECT_EQ(doubtOf({9, 5, 1, std::vector<std::uint8_t>(45, 90)}, "Which is it?").value().kind,
            Doubt::Kind::BlankPicture);

  auto noise = markedAt(0);
  std::ranges::generate(noise.pixels, std::mt19937(run.options.seed));
  EXPECT_EQ(doubtOf(noise, "Which is it?").value().kind, Doubt::Kind::NoisePicture);
  auto halves = markedAt(0);
  std::ranges::fill(halves.pixels, 255);
  std::fill_n(halves.pixels.begin(), 300, 0);
  EXPECT_EQ(doubtOf(halves, "Which is it?").value().kind, Doubt::Kind::StrangePicture);
}

TEST_F(Experienced, ALessonAddsItsPositivesAndIsCalibratedOnlyByItsOwnValidation) {
  run.options.epochs = 1;
  EXPECT_TRUE(trainedFromNothing().answer(markedAt(0), "Is it dark?").isCalibrated);
  run.set.training.clear();
  run.set.validation.clear();
  for (int picture = 1; picture < 10; ++picture) run.set.training.push_back({picture, "Is it dark?", {0}});
  run.options.tuning = Tuning::Head;

  auto child = trained("child");
  const auto taught = child.answer(markedAt(0), "Is it dark?");
  EXPECT_FALSE(taught.doubt);  // 3 pictures and 9, of which 2 are the same
  EXPECT_FALSE(taught.isCalibrated);
  EXPECT_THAT(taught.fitting, testing::ElementsAre(0, 1));
  EXPECT_TRUE(child.answer(markedAt(0), "Which is it?").isCalibrated);
}

TEST_F(Experienced, AModelWithAnUnknownPastWarnsInsteadOfCounting) {
  run.options.epochs = 1;
  const auto prediction = trained("child").answer(markedAt(0), "Is it dark?");
  EXPECT_FALSE(prediction.doubt);
  EXPECT_TRUE(prediction.hasUncountedFinding);
}

TEST_F(Experienced, BoxesTeachItWhereToLookAndTheChecksAgree) {
  auto engine = trainedFromNothing();
  EXPECT_EQ(engine.usualMap(), MapMethod::Attention);
  int hits = 0, decisive = 0;
  for (int cell = 0; cell < 16; ++cell) {
    const auto picture = markedAt(80 + cell + 16 * (cell % 2));
    const int best = engine.answer(picture, "Which is it?").best;
    const auto map = engine.explain(picture, "Which is it?", best);
    hits += std::ranges::max_element(map.values) - map.values.begin() == cell;
    decisive += engine.checkMap(picture, "Which is it?", best, map).hidingMatters;
  }
  EXPECT_GE(hits, 15);
  EXPECT_GE(decisive, 4);  // with the mark gone it must guess, which is right half the time
  EXPECT_THAT(engine.answersOnOtherPictures("Which is it?"), testing::IsSupersetOf({2, 3}));
  EXPECT_THAT(engine.weighWords(markedAt(3), " Which is  it?", 2), testing::SizeIs(3));
}

TEST_F(Experienced, MendsSlipsOfTheWordsThatItLearned) {
  EXPECT_EQ(Speller(run.start)("Is the abd brihgt?").text, "Is the abd brihgt?");
  run.options.epochs = 1;
  trainedFromNothing();
  const Speller speller(run.start);
  EXPECT_THAT(
      speller("Is the abd Brihgt?"),
      testing::FieldsAre("Is the abdomen bright?", testing::ElementsAre(testing::Pair("Brihgt", "bright"))));
  EXPECT_EQ(speller("Is it DRAK, or darks?").text, "Is it DRAK, or darks?");
}

TEST_F(Experienced, RewordingsTeachWordsAndAFreshExperienceIsWhole) {
  run.options = {.epochs = 1, .freshExperience = true, .reworded = 0.5};
  trained("again");
  const auto experience = Experience::read(run.start.experience);
  EXPECT_TRUE(experience.isWhole);
  EXPECT_EQ(experience.questions.size(0), 3);
  EXPECT_EQ(experience.wordCounts.at("dark"), 16);
  EXPECT_THAT(experience.stems, testing::Contains("thorax"));
}

TEST_F(Experienced, ASharedExperienceSpellsOnlyPublicWords) {
  run.options.epochs = 1;
  trainedFromNothing();
  const auto known = run.start.experience;
  run.set.training.push_back({0, "Is it Darking?", {0}});
  trained("private");
  ASSERT_TRUE(Experience::read(run.start.experience).wordCounts.contains("darking"));
  ASSERT_TRUE(writeSharedExperience(run.start.experience, scratch.path / "shared",
                                    {known, "", [](auto&) { return false; }}));
  EXPECT_THAT(readFile(scratch.path / "shared"), testing::Not(testing::HasSubstr("darking")));
}

TEST(Rewording, VariesAQuestionAndKeepsWhatItAsks) {
  const QuestionReader reader({{"yes"}, {"no"}, {"liver"}, {"heart"}});
  for (const auto& [question, subject] :
       {std::pair("Does the picture contain left kidney?", "left kidney"),
        {"Is there a pneumothorax?", "pneumothorax"},
        {"Which is bigger in this image, liver or heart?", "liver or heart"},
        {"Where is/are the mass located?", "mass"}}) {
    std::set<std::string> wordings;
    for (int variant = 0; variant < 40; ++variant) {
      const auto wording = *wordings.insert(reworded(question, variant)).first;
      EXPECT_EQ(wording, reworded(question, variant));
      EXPECT_THAT(wording, testing::HasSubstr(subject));
      EXPECT_EQ(reader(wording).form, reader(question).form) << wording;
    }
    EXPECT_GT(wordings.size(), 4U) << question;
  }
}

TEST(Calibration, CoolsAnOverconfidentModel) {
  // Logits 6 apart, and right 9 times in 10: the odds should be 9 to 1.
  const auto logits = at::tensor({6.F, 0.F}).repeat({1000, 1});
  std::vector<Example> examples(1000, {.answers = {0}});
  for (int wrong = 0; wrong < 100; ++wrong) examples[wrong].answers = {1};
  const std::vector<Reading> readings(1000);
  EXPECT_THAT(fitTemperatures(logits, examples, readings),
              testing::Each(testing::FloatNear(6 / std::log(9.F), 0.1F)));
  EXPECT_THAT(fitTemperatures(logits, std::span(examples).first(29), readings), testing::IsEmpty());
}

}  // namespace
}  // namespace radask::test
