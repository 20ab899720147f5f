#include <numeric>

#include "inference/engine/engine.h"
#include "inference/retrieval/retriever.h"
#include "tests/support/engine_test.h"
#include "tests/support/tiny_search_model.h"

namespace radask::test {
namespace {

float product(const Embedding& first, const Embedding& second) {
  return std::inner_product(first.begin(), first.end(), second.begin(), 0.0F);
}

class RetrievalTraining : public testing::Test {
 protected:
  Engine trained(const Path& name) {
    std::filesystem::remove(run.checkpoint);
    result = train(run, scratch.folder(name));
    return {ModelFolder::read(scratch.path / name), run.runtime};
  }

  Scratch scratch;
  TrainingRun run = tinySearchRun(scratch.path);
  TrainingResult result;
  const Picture dark = flatPicture(21), bright = flatPicture(235);
};

TEST_F(RetrievalTraining, BothStagesLearnAndTheAnswersStayAsTheyWere) {
  run.options.epochs = 40;
  auto engine = trained("new");
  auto& retriever = engine.retriever();
  EXPECT_GT(product(retriever.embedQuery(dark), retriever.embed("dark")), 0.5);
  EXPECT_LT(product(retriever.embed(dark), retriever.embed("bright")), 0);
  EXPECT_NEAR(product(retriever.embed(dark), retriever.embedQuery(dark)), 1, 1e-5);
  EXPECT_GT(retriever.match(dark, "dark") + retriever.matchQuery(bright, "bright"),
            retriever.match(dark, "bright") + retriever.matchQuery(bright, "dark"));
  EXPECT_EQ(engine.answer(dark, "Is it dark?").logits,
            Engine(run.start, run.runtime).answer(dark, "Is it dark?").logits);
}

TEST_F(RetrievalTraining, APictureThatFitsMostCaptionsIsMarkedDown) {
  std::erase_if(run.set.training, [](const Example& each) { return each.picture > 16 && each.picture < 30; });
  auto engine = trained("new");
  const auto discount = [&](const Picture& picture) {
    auto& retriever = engine.retriever();
    return product(retriever.embedQuery(picture), retriever.embed("it")) -
           product(retriever.embed(picture), retriever.embed("it"));
  };
  EXPECT_GT(discount(dark), discount(bright));
}

TEST_F(RetrievalTraining, RerankingStaysOffWhereItGainsNothing) {
  run.set.validation = {{1, "dark"}, {29, "bright"}};
  auto engine = trained("new");
  EXPECT_EQ(result.validation.at("accuracy"), 1.0);
  EXPECT_FALSE(engine.retriever().reranksByDefault());
}

TEST_F(RetrievalTraining, PicturesWithTheSameTraitsComeCloser) {
  run.options.epochs = 60;
  const auto likeness = [&](const Path& name, int boundary) {
    for (auto& example : run.set.training) example.answers = {example.picture < boundary ? 0 : 1};
    auto engine = trained(name);
    return product(engine.retriever().embed(flatPicture(16)), engine.retriever().embed(flatPicture(96)));
  };
  EXPECT_GT(likeness("together", 16), likeness("apart", 7) + 0.2);
}

TEST_F(RetrievalTraining, ThePapersProtocolTrainsTheFusionAgainstRandomCaptions) {
  run.options = {
      .task = TaskKind::Retrieval, .epochs = 25, .batchSize = 8, .learningRate = 3e-3, .randomNegatives = 3};
  auto engine = trained("new");
  EXPECT_GE(result.validation.at("accuracy"), 0.75);
  const std::vector<CaptionPair> pairs{{21, "dark"}, {235, "bright"}};
  const auto recalls = engine.retriever().recall(pairs, flatPicture, {.allPairs = true});
  EXPECT_EQ(recalls.allPairs.value().imageToText[0], 1);
  EXPECT_EQ(recalls.reranked.value().textToImage[0], 1);
}

TEST_F(RetrievalTraining, EveryWeightCanLearn) {
  run.options.tuning = Tuning::Everything;
  run.options.encoderRateFactor = 0.1;
  auto engine = trained("new");
  auto& retriever = engine.retriever();
  EXPECT_GT(product(retriever.embed(dark), retriever.embed("dark")),
            product(retriever.embed(bright), retriever.embed("dark")));
  EXPECT_NE(readFile(scratch.path / "new/image_encoder.safetensors"), readFile(run.start.imageEncoder.file));
}

TEST_F(RetrievalTraining, AResumedRunEndsWithTheSameWeights) {
  trained("unbroken");
  run.shouldStop = [] { return true; };
  std::filesystem::remove(run.checkpoint);
  ASSERT_TRUE(train(run, scratch.folder("resumed")).stopped);
  run.shouldStop = [] { return false; };
  train(run, scratch.path / "resumed");
  EXPECT_TRUE(readFile(scratch.path / "resumed/search.safetensors") ==
              readFile(scratch.path / "unbroken/search.safetensors"));
}

TEST_F(RetrievalTraining, AFineTuneOnQuestionsInheritsTheEmbeddings) {
  const auto before = trained("searching").retriever().embed(dark);
  run.start = ModelFolder::read(scratch.path / "searching");
  run.options.task = TaskKind::Answering;
  run.set.validation.clear();
  for (auto& example : run.set.training) example.answers = {example.picture % 2};
  EXPECT_EQ(trained("answering").retriever().embed(dark), before);
}

}  // namespace
}  // namespace radask::test
