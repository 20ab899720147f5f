#include "training/answering/calibration.h"

#include <ATen/ops/binary_cross_entropy.h>
#include <ATen/ops/logspace.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/tensor.h>

#include "inference/checks/experience.h"

namespace radask {

std::vector<float> fitTemperatures(const at::Tensor& logits, std::span<const Example> examples,
                                   std::span<const Reading> readings) {
  constexpr std::int64_t fewestExamples = 30;
  if (std::ssize(examples) < fewestExamples) return {};
  const auto candidates = at::logspace(-2, 3, 51, /*base=*/2);
  std::vector<at::Tensor> confidences;  // of the best answer, at each candidate
  std::vector<float> isRight;
  std::vector<int> forms;
  for (std::int64_t i = 0; i < std::ssize(examples); ++i) {
    const auto fitting = onlyFitting(logits.narrow(0, i, 1), readings[i].fitting);
    confidences.push_back(fitting.div(candidates.unsqueeze(1)).softmax(1).amax(1));
    isRight.push_back(std::ranges::count(examples[i].answers, fitting.argmax().item<int>()) > 0 ? 1 : 0);
    forms.push_back(static_cast<int>(readings[i].form));
  }

  std::vector<float> temperatures;
  for (const auto form : {QuestionForm::Open, QuestionForm::YesOrNo, QuestionForm::Choice}) {
    auto rows = at::tensor(forms).eq(static_cast<int>(form));
    if (rows.sum().item<std::int64_t>() < fewestExamples) rows.fill_(true);
    const auto chosen = rows.nonzero().squeeze(1);
    // As if one more case had been right and one more wrong (Platt, 1999), so that 30 of 30 is not certainty.
    const auto count = static_cast<double>(chosen.size(0));
    const auto targets = at::tensor(isRight).index_select(0, chosen).mul(count).add(1).div(count + 2);
    const auto predicted = at::stack(confidences).index_select(0, chosen).clamp(1e-6, 1 - 1e-6);
    const auto losses = at::binary_cross_entropy(predicted, targets.unsqueeze(1).expand_as(predicted), {},
                                                 at::Reduction::None);
    temperatures.push_back(candidates[losses.sum(0).argmin().item<std::int64_t>()].item<float>());
  }
  return temperatures;
}

}  // namespace radask
