// The values that MMBERT's authors' code gives for a tiny model.

#include <ATen/ops/stack.h>

#include "inference/models/mmbert.h"
#include "inference/weights/checkpoint_import.h"
#include "inference/weights/model_weights.h"
#include "inference/weights/safetensors.h"
#include "tests/support/engine_test.h"
#include "tests/support/shared_data.h"

namespace radask::test {
namespace {

class MmbertReference : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(source)) GTEST_SKIP() << source << " is missing";
    importCheckpoint({source / "model.safetensors", source, source / "answers.txt"}, scratch.path);
    folder = ModelFolder::read(scratch.path);
    expected = readSafetensors(source / "tensors.safetensors");
  }

  [[nodiscard]] Mmbert load() const {
    Parameters parameters(readWeights(folder), {});
    return {folder.config, parameters};
  }

  [[nodiscard]] Tokens textOf(const Network& model) const {
    return model.textEncoder(expected.at("text_ids"),
                             expected.at("attention_mask").eq(0).mul(1.0 * hiddenScore));
  }

  void expectMatch(const at::Tensor& ours, const std::string& name) const {
    EXPECT_LT(ours.sub(expected.at(name)).abs().max().item<double>(), 1e-4) << name;
  }

  const Path source = sharedPath("reference/mmbert-tiny");
  Scratch scratch;
  ModelFolder folder;
  TensorMap expected;
};

TEST_F(MmbertReference, EveryStageMatches) {
  const auto model = load();
  const auto& fusion = model.experts.front();
  const auto taps = model.resNetOf(0)(expected["pixel_values"]);
  for (int tap = 0; tap < ResNetConfig::taps; ++tap)
    expectMatch(fusion.project(tap, taps[tap]).mean(3), fmt::format("map.{}", tap + 1));
  const auto pictures = model.pictureTokens(expected["pixel_values"]);
  expectMatch(pictures, "image_tokens");

  Looks looks;
  auto sequence = model.sequenceOf(pictures, textOf(model));
  sequence.log = &looks;
  const auto layers = fusion.encode(sequence);
  expectMatch(layers.at(0), "layer.0");
  expectMatch(layers.at(1), "layer.1");
  expectMatch(at::stack(looks), "attention");
  expectMatch(model.answerLogits(pictures, textOf(model)), "logits");
}

TEST_F(MmbertReference, PoolingOfAllLayersMatches) {
  folder.config.mmbert->poolsAllLayers = true;
  const auto model = load();
  expectMatch(model.answerLogits(model.pictureTokens(expected["pixel_values"]), textOf(model)),
              "logits_all_layers");
}

}  // namespace
}  // namespace radask::test
