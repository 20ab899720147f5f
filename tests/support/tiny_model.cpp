#include "tests/support/tiny_model.h"

#include <ATen/Context.h>

#include "inference/weights/model_weights.h"

namespace radask::test {
namespace {

constexpr StackConfig stack{.layers = 2, .width = 32, .heads = 2, .innerWidth = 48, .dropout = 0.1};
constexpr TextEncoderConfig text{
    TextEncoderKind::Bert, stack, /*vocabulary=*/16, /*positions=*/16, /*maxTokens=*/16, /*lowerCase=*/true};

void writeRandomModel(const Path& folder, const ModelConfig& config,
                      const std::vector<KnownAnswer>& answers) {
  std::filesystem::create_directories(folder);
  writeFile(
      folder / "vocab.txt",
      "[PAD]\n[UNK]\n[CLS]\n[SEP]\nwhich\nwhere\nis\nit\nthe\norgan\nshow\n[MASK]\nliver\nbright\ndark\n?\n");
  at::manual_seed(1);
  Parameters parameters({}, {}, {.mayCreate = [](const std::string&) { return true; }});
  Network::build(config, parameters);
  // At the usual starting scale so narrow a model would hardly depend on its input.
  for (const auto& [name, tensor] : parameters.tensors()) {
    if (tensor.dim() == 2) tensor.mul_(6);
  }
  writeModel(folder, {.config = config, .answers = answers, .tokenizerFolder = folder}, parameters.tensors());
}

}  // namespace

void writeTinyModel(const Path& folder, const std::vector<KnownAnswer>& answers) {
  writeRandomModel(
      folder,
      {.imageEncoder = {.kind = ImageEncoderKind::Dinov2, .stack = stack, .imageSize = 32, .patchSize = 8},
       .textEncoder = text,
       .fusion = stack,
       .answers = static_cast<int>(answers.size())},
      answers);
}

void writeTinyMmbert(const Path& folder) {
  ModelConfig config{
      .imageEncoder = {.kind = ImageEncoderKind::ResNet, .imageSize = 64, .framing = Framing::Squash},
      .textEncoder = text,
      .fusion = stack,
      .mmbert = MmbertConfig{
          {.stemWidth = 8, .blocks = {1, 1, 1, 1}, .widths = {8, 8, 16, 16}, .hasBottlenecks = false}}};
  config.textEncoder.kind = TextEncoderKind::Mmbert;
  config.textEncoder.stack.layers = 0;
  writeRandomModel(folder, config, {});
}

}  // namespace radask::test
