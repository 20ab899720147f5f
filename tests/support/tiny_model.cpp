#include "tests/support/tiny_model.h"

#include <ATen/Context.h>

#include "inference/weights/model_weights.h"

namespace radask::test {

void writeTinyModel(const Path& folder, const std::vector<KnownAnswer>& answers) {
  std::filesystem::create_directories(folder);
  writeFile(
      folder / "vocab.txt",
      "[PAD]\n[UNK]\n[CLS]\n[SEP]\nwhich\nwhere\nis\nit\nthe\norgan\nshow\n##n\nliver\nbright\ndark\n?\n");
  const StackConfig stack{.layers = 2, .width = 32, .heads = 2, .innerWidth = 48, .dropout = 0.1};
  const M3aeConfig config{
      .imageEncoder = {.kind = ImageEncoderKind::Dinov2, .stack = stack, .imageSize = 32, .patchSize = 8},
      .textEncoder = {TextEncoderKind::Bert, stack, /*vocabulary=*/16, /*positions=*/16, /*maxTokens=*/16,
                      /*lowerCase=*/true},
      .fusion = stack,
      .answers = static_cast<int>(answers.size())};

  at::manual_seed(1);
  Parameters parameters({}, {}, {.mayCreate = [](const std::string&) { return true; }});
  const M3ae model(config, parameters);
  // At the usual starting scale so narrow a model would hardly depend on its input.
  for (const auto& [name, tensor] : parameters.tensors()) {
    if (tensor.dim() == 2) tensor.mul_(6);
  }
  writeModel(folder, {.config = config, .answers = answers, .tokenizerFolder = folder}, parameters.tensors());
}

}  // namespace radask::test
