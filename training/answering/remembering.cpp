#include "training/answering/remembering.h"

#include <random>

#include <ATen/ops/cat.h>
#include <ATen/ops/tensor.h>

namespace radask {
namespace {

constexpr std::int64_t bytesForAll = 8'000'000;
constexpr std::int64_t picturesPerMemorable = 8;
constexpr std::int64_t fewestPictures = 32;

}  // namespace

Memory remember(const TrainingRun& run, const PictureFeatures& pictures) {
  const auto tokensOf = [&](int picture) { return pictures(std::array{View{picture}}).cpu(); };
  auto examples = run.set.training;
  std::ranges::shuffle(examples, std::mt19937(run.options.seed));
  const auto room = std::max(
      fewestPictures, std::min(run.set.pictures / picturesPerMemorable, bytesForAll / tokensOf(0).numel()));

  Memory memory;
  std::map<int, std::int64_t> pictureRows;
  std::map<std::string, std::int64_t> questionRows;
  std::vector<at::Tensor> tokens;
  std::vector<std::int64_t> pairs;
  for (const auto& example : examples) {
    if (!pictureRows.contains(example.picture)) {
      if (std::ssize(tokens) == room) continue;
      pictureRows[example.picture] = std::ssize(tokens);
      tokens.push_back(tokensOf(example.picture));
    }
    const auto [question, isNew] = questionRows.try_emplace(example.question, memory.questions.size());
    if (isNew) memory.questions.push_back(example.question);
    pairs.insert(pairs.end(), {pictureRows[example.picture], question->second});
  }
  memory.pictures = at::cat(tokens);
  memory.pairs = at::tensor(pairs).view({-1, 2});
  return run.start.memory.empty() ? memory : Memory::read(run.start.memory).joinedWith(memory);
}

}  // namespace radask
