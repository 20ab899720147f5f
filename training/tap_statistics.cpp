#include "training/tap_statistics.h"

#include <ATen/ops/cat.h>
#include <c10/core/GradMode.h>
#include <fmt/format.h>

#include "inference/models/resnet.h"

namespace radask {

void fitTapStatistics(const Learner& learner, const PictureFeatures& pictures) {
  constexpr std::size_t mostPictures = 512;
  const auto& run = learner.run;
  const auto& config = run.start.config;
  if (!config.mmbert || !config.hasSmallFeatures() || !run.start.fusionWeights.empty()) return;
  const c10::AutoGradMode unrecorded(false);
  std::vector<at::Tensor> sample;
  const auto& examples = run.set.training;
  for (std::size_t index = 0; index < examples.size(); index += examples.size() / mostPictures + 1)
    sample.push_back(pictures.features(std::array{View{examples[index].picture}}));
  const auto taps = tapsIn(at::cat(sample).to(at::kFloat), config.mmbert->resNet);

  for (int tap = 0; tap < ResNetConfig::taps; ++tap) {
    const auto variance = taps[tap].var({0, 2, 3}, /*unbiased=*/false);
    for (const auto& [name, tensor] : learner.parameters.tensors()) {
      if (name.ends_with(fmt::format(".taps.{}.running_mean", tap))) tensor.copy_(taps[tap].mean({0, 2, 3}));
      // A channel that hardly fired on the sample must not shout when it does.
      if (name.ends_with(fmt::format(".taps.{}.running_var", tap)))
        tensor.copy_(variance.add(variance.mean(), 0.1).add(1e-6));
    }
  }
}

}  // namespace radask
