// The values that M3AE's authors' code gives for a tiny checkpoint.

#include <ATen/ops/cross_entropy_loss.h>

#include "inference/explain/grad_cam.h"
#include "inference/json_file.h"
#include "inference/retrieval/search_model.h"
#include "inference/text/tokenizer.h"
#include "inference/weights/checkpoint_import.h"
#include "inference/weights/model_weights.h"
#include "inference/weights/published_names.h"
#include "inference/weights/safetensors.h"
#include "tests/support/engine_test.h"
#include "tests/support/shared_data.h"
#include "training/objectives.h"
#include "training/pretraining/masked_modelling.h"

namespace radask::test {
namespace {

class Reference : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(source)) GTEST_SKIP() << source << " is missing";
    importCheckpoint({source / "model.ckpt", source, source / "answers.txt"}, scratch.path);
    folder = ModelFolder::read(scratch.path);
    expected = readSafetensors(source / "tensors.safetensors");
  }

  /// One case's ids without padding.
  at::Tensor ids(int sample) const {
    const auto padded = expected.at("text_ids")[sample];
    return padded.masked_select(padded.ne(1)).unsqueeze(0);
  }

  at::Tensor mask() const { return paddingMask({ids(0).size(1), ids(1).size(1), ids(2).size(1)}, {}); }

  Tokens textOf(const Network& model) const { return model.textEncoder(expected.at("text_ids"), mask()); }

  M3ae load() const {
    Parameters parameters(readWeights(folder), {});
    return {folder.config, parameters};
  }

  static double distance(const at::Tensor& ours, const at::Tensor& theirs) {
    return ours.squeeze().sub(theirs.squeeze()).abs().max().item<double>();
  }

  static constexpr double tolerance = 1e-4;
  const Path source = sharedPath("reference/m3ae-tiny");
  Scratch scratch;
  ModelFolder folder;
  TensorMap expected;
};

TEST_F(Reference, TokenIdsAreEqual) {
  const auto tokenizer = Tokenizer::load(scratch.path, folder.config.textEncoder);
  for (const auto& line : readLines(source / "cases.jsonl")) {
    const auto json = Json::parse(line);
    auto theirs = json["token_ids"].get<TokenIds>();
    std::erase(theirs, 1);
    EXPECT_EQ((*tokenizer)(json["question"].get<std::string>()).ids, theirs) << json["question"];
  }
}

TEST_F(Reference, EveryStageMatches) {
  const auto model = load();
  for (int sample = 0; sample < 3; ++sample) {
    const auto theirs = [&](const std::string& name) { return expected.at(name)[sample]; };
    const auto length = ids(sample).size(1);
    const auto text = model.textEncoder(ids(sample));
    const auto image = model.encodeImage(theirs("pixel_values").unsqueeze(0));
    const auto streams = model.meet(image, text);
    EXPECT_LT(distance(image.tokens, theirs("vision_output")), tolerance);
    EXPECT_LT(distance(text.values, theirs("text_output").slice(0, 0, length)), tolerance);
    Streams whole{model.fusion.text.enter(text, true), model.fusion.image.enter({image.tokens}, true)};
    for (int round = 0; round < 3; ++round) {
      whole = model.fusion.advanceTo(round + 1, whole);
      const auto name = fmt::format("fusion.{}.", round);
      EXPECT_LT(distance(whole.image.tokens.values, theirs(name + "image")), tolerance);
      EXPECT_LT(distance(whole.text.tokens.values, theirs(name + "text").slice(0, 0, length)), tolerance);
    }
    EXPECT_LT(distance(model.fusion(streams), theirs("pooled")), tolerance);
    EXPECT_LT(distance(model.answer(image, text), theirs("vqa_logits")), tolerance);
    const Score score = [&](const at::Tensor& logits) {
      return logits.select(1, theirs("gradcam_answers").item<std::int64_t>());
    };
    const auto map = gradCam(model, image, text, score, 0);
    EXPECT_LT(distance(map.flatten(), theirs("gradcam").flatten()), tolerance);
  }
}

TEST_F(Reference, MatchHeadOnAPaddedBatch) {
  const auto model = load();
  const auto image = model.encodeImage(expected["pixel_values"].index_select(0, expected["itm_image_index"]));
  const auto logits = model.matchHead.value()(model.fusion(model.meet(image, textOf(model))));
  EXPECT_LT(distance(logits, expected["itm_logits"]), tolerance);
  EXPECT_LT(distance(at::cross_entropy_loss(logits, expected["itm_labels"]), expected["itm_loss"]),
            tolerance);
}

TEST_F(Reference, MaskedWordsAndPatchesMatch) {
  const auto model = load();
  Parameters parameters(pretrainingHeadsOf(readSafetensors(scratch.path / ModelFolder::otherHeadsFile)), {});
  const PretrainingHeads heads(parameters, folder.config, {});
  parameters.requireAllClaimed();
  const auto pixels = expected["pixel_values"];

  const auto words =
      fusedWords(model, model.pictureTokens(pixels), model.textEncoder(expected["mlm_ids"], mask()));
  const auto isReal = expected["text_ids"].ne(1).unsqueeze(2);
  EXPECT_LT(distance(heads.words.value()(words).mul(isReal), expected["mlm_logits"].mul(isReal)), tolerance);
  EXPECT_LT(distance(guessWords(*heads.words, words, expected["mlm_labels"]).loss, expected["mlm_loss"]),
            tolerance);

  const auto restored =
      restorePatches(model, heads.patches.value(), pixels, expected["mim_keep"], textOf(model), 2);
  EXPECT_LT(distance(restored.prediction, expected["mim_prediction"]), tolerance);
  EXPECT_LT(distance(restored.target, expected["mim_target"]), tolerance);
  EXPECT_LT(distance(restored.loss, expected["mim_loss"]), tolerance);
}

TEST_F(Reference, ZeroShotRankingUsesTheRawMatchLogit) {
  const auto model = load();
  const SearchModel search(model, {}, {});
  const auto pictures =
      model.imageEncoder(expected["pixel_values"].index_select(0, expected["itm_image_index"])).unbind();
  std::vector<EncodedText> texts;
  for (const auto& text : {ids(0), ids(1), ids(2)}) {
    const auto* first = text.const_data_ptr<std::int64_t>();
    texts.push_back(search.encode({first, first + text.numel()}));
  }
  EXPECT_LT(distance(search.match(pictures, texts), expected["itm_logits"].select(1, 1)), tolerance);
}

TEST_F(Reference, LossAndGradients) {
  for (auto* stack : {&folder.config.fusion, &folder.config.textEncoder.stack}) {
    stack->dropout = stack->attentionDropout = 0;
  }
  Parameters parameters(readWeights(folder), {}, {.trainable = [](const std::string&) { return true; }});
  const M3ae model(folder.config, parameters);
  const auto logits = model.answerLogits(model.pictureTokens(expected["pixel_values"]), textOf(model));
  const auto loss = answerLoss(logits, expected["vqa_targets"], Scoring::Sigmoid);
  EXPECT_LT(distance(loss, expected["vqa_loss"]), tolerance);
  loss.backward();
  const std::map<std::string, std::string> ourNames{
      {"language_encoder.embeddings.LayerNorm.weight", "text_encoder.input_norm.weight"},
      {"multi_modal_language_layers.1.crossattention.self.key.weight",
       "fusion.text.layers.1.cross_attention.key.weight"},
      {"vision_encoder.visual.positional_embedding", "image_encoder.positions"},
      {"vqa_head.3.weight", "heads.answer.output.weight"}};
  for (const auto& [theirs, ours] : ourNames) {
    EXPECT_LT(
        distance(parameters.tensors().at(ours).grad().flatten(), expected.at("grad." + theirs).flatten()),
        tolerance)
        << ours;
  }
}

TEST_F(Reference, PositionsResize) {
  EXPECT_LT(distance(resizePositions(readWeights(folder)["image_encoder.positions"], 6),
                     expected["positions_96px"]),
            tolerance);
}

TEST_F(Reference, ImportKeepsTheHeadsItDoesNotRun) {
  const auto heads = readSafetensors(scratch.path / "other_heads.safetensors");
  const auto rank =
      expected["pooled"].matmul(heads.at("irtr_head.weight").t()).add(heads.at("irtr_head.bias"));
  EXPECT_LT(distance(rank, expected["rank_logits"]), tolerance);
}

TEST_F(Reference, ImportNamesWhatIsWrong) {
  const auto target = scratch.folder("other");
  const auto whole = readFile(source / "model.ckpt");
  writeFile(scratch.path / "cut.ckpt", whole.substr(0, whole.size() / 2));
  writeFile(scratch.path / "few.txt", "yes\nno\n");
  EXPECT_THAT([&] { importCheckpoint({scratch.path / "cut.ckpt", source, source / "answers.txt"}, target); },
              failsWith("cut.ckpt", "cut short"));
  EXPECT_THAT([&] { importCheckpoint({source / "model.ckpt", source, scratch.path / "few.txt"}, target); },
              failsWith("few.txt", "lists 2 answers", "19"));
  EXPECT_THAT([&] { importCheckpoint({source / "model.ckpt", target, source / "answers.txt"}, target); },
              failsWith(target.string(), "Cannot read"));
}

}  // namespace
}  // namespace radask::test
