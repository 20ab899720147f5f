// Pretrained encoders against their publishers' implementation; see publisher_outputs.py.

#include <ATen/ops/tensor.h>

#include "inference/json_file.h"
#include "inference/models/m3ae.h"
#include "inference/text/tokenizer.h"
#include "inference/weights/published_encoders.h"
#include "inference/weights/published_names.h"
#include "inference/weights/safetensors.h"
#include "tests/support/engine_test.h"

namespace radask::test {
namespace {

class Publisher : public testing::Test {
 protected:
  void SetUp() override {
    const char* folder = std::getenv("RADASK_PUBLISHER_OUTPUTS");
    if (folder == nullptr) GTEST_SKIP() << "RADASK_PUBLISHER_OUTPUTS is not set";
    root = folder;
  }

  static void expectClose(const at::Tensor& ours, const at::Tensor& theirs) {
    const auto distance = ours.sub(theirs).abs().max().item<double>();
    std::cout << "largest difference " << distance << '\n';
    EXPECT_LT(distance, 1e-4 * theirs.abs().max().item<double>());
  }

  Path root;
};

TEST_F(Publisher, ImageEncodersMatch) {
  for (const auto* name : {"dinov2-small", "clip"}) {
    const auto config = describeImageEncoder(root / name, 224);
    Parameters parameters(fromHuggingFace(readSafetensors(publishedWeightsIn(root / name)), config), {});
    const ImageEncoder encoder(Scope(parameters) / "image_encoder", config);
    parameters.requireAllClaimed();
    const auto expected = readSafetensors(root / name / "outputs.safetensors");
    expectClose(encoder(expected.at("pixels")), expected.at("tokens"));
  }
}

TEST_F(Publisher, TokenizersAndTextEncodersMatch) {
  for (const auto* name : {"all-MiniLM-L6-v2", "roberta-base"}) {
    const auto config = describeTextEncoder(root / name, 128);
    Parameters parameters(fromHuggingFace(readSafetensors(publishedWeightsIn(root / name)), config), {});
    const TextEncoder encoder(Scope(parameters) / "text_encoder", config);
    parameters.requireAllClaimed();
    const auto tokenizer = Tokenizer::load(root / name, config);
    const auto expected = readSafetensors(root / name / "outputs.safetensors");
    const auto texts = Json::parse(readFile(root / name / "texts.json"));
    for (const auto& [index, text] : texts.items()) {
      const auto ids = at::tensor((*tokenizer)(text.get<std::string>()).ids).unsqueeze(0);
      ASSERT_TRUE(ids.equal(expected.at("ids." + index))) << name << text;
      expectClose(encoder(ids).values, expected.at("tokens." + index));
    }
  }
}

}  // namespace
}  // namespace radask::test
