#include "training/answering/focus.h"

#include <ATen/ops/adaptive_avg_pool2d.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>

#include "inference/engine/resize.h"
#include "training/augmentation.h"

namespace radask {

std::unique_ptr<Focus> Focus::forRun(const Learner& learner) {
  const bool hasBoxes = !std::ranges::all_of(learner.run.set.training,
                                             [](const auto& example) { return example.boxes.empty(); });
  const bool isWanted =
      learner.learns(Tuning::Fusion) && learner.run.options.focus > 0 && !learner.model->config.mmbert;
  return hasBoxes && isWanted ? std::make_unique<Focus>(learner) : nullptr;
}

Focus::Focus(const Learner& learner) : learner_(learner) {
  const auto& run = learner.run;
  const auto& config = learner.model->config.imageEncoder;
  squares_ = cachedForEachPicture(run, "places", [&](int index) {
    run.onEncoding(static_cast<double>(index) / run.set.pictures);
    const auto picture = run.set.loadPicture(index);
    const auto [left, top, width, height] = toSquare(picture, config.imageSize, config.framing).region;
    return at::tensor(
        {left * picture.width, top * picture.height, width * picture.width, height * picture.height});
  });
}

at::Tensor Focus::targetOf(const Draw& draw) const {
  constexpr int fineSide = 48;
  const auto& config = learner_.model->config;
  const auto& example = learner_.run.set.training[draw.example];
  const int side = config.imageEncoder.gridSide() / config.patchPooling;
  if (example.boxes.empty()) return at::zeros({std::int64_t{side} * side});

  const auto* square = squares_[example.picture].const_data_ptr<double>();
  // A bell whose deviation is a quarter of the box: what a box holds is most surely at its middle.
  const auto bell = [&](int axis, double start, double length) {
    const auto pixels = at::arange(0.5, fineSide).mul(square[axis + 2] / fineSide).add(square[axis]);
    return pixels.sub(start + length / 2)
        .div(std::max(length / 4, square[axis + 2] / fineSide))
        .square()
        .mul(-0.5)
        .exp();
  };
  auto heat = at::zeros({1, 1, fineSide, fineSide});
  for (const auto& box : example.boxes)
    heat += bell(1, box.top, box.height).outer(bell(0, box.left, box.width));
  heat = Augmentation(learner_.run, example.picture, draw.view).move(heat).relu();
  const auto shares = at::adaptive_avg_pool2d(heat, {side, side}).flatten();
  return shares.div(shares.sum().clamp_min(1e-6));
}

at::Tensor Focus::loss(std::span<const at::Tensor> looks, std::span<const Draw> draws) const {
  std::vector<at::Tensor> rows;
  for (const auto& draw : draws) rows.push_back(targetOf(draw));
  const auto targets = at::stack(rows).to(looks.front().device());
  std::vector<at::Tensor> losses;
  for (const auto& weights : looks) {
    const auto patches = weights.flatten(1, -2).to(at::kFloat).mean(1).slice(1, 1);
    losses.push_back(targets.xlogy(targets).sub(targets.mul(patches.add(1e-6).log())).sum(1).mean());
  }
  return at::stack(losses).mean();
}

}  // namespace radask
