#include "inference/weights/memory.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/tensor.h>

#include "inference/json_file.h"
#include "inference/weights/notes_file.h"

namespace radask {

Memory Memory::read(const Path& file) {
  Memory memory;
  readNotesFile(file, [&](const Json& notes, const TensorMap& features) {
    memory = {features.at("pictures"), notes.at("questions"),
              at::tensor(notes.at("pairs").get<std::vector<std::int64_t>>()).view({-1, 2})};
  });
  return memory;
}

at::Tensor Memory::readSample(const Path& file, std::int64_t count) {
  return sampleOfNotesFile(file, "pictures", count);
}

void Memory::write(const Path& file) const {
  const auto* numbers = pairs.const_data_ptr<std::int64_t>();
  writeNotesFile(file, {{"questions", questions}, {"pairs", std::vector(numbers, numbers + pairs.numel())}},
                 {{"pictures", pictures}});
}

Memory Memory::joinedWith(const Memory& other) const {
  Memory both{at::cat({pictures, other.pictures.cpu().to(pictures.scalar_type())}), questions,
              at::cat({pairs, other.pairs.add(at::tensor({pictures.size(0), std::ssize(questions)}))})};
  both.questions.insert(both.questions.end(), other.questions.begin(), other.questions.end());
  return both;
}

}  // namespace radask
