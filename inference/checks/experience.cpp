#include "inference/checks/experience.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/full_like.h>
#include <ATen/ops/tensor.h>

#include "inference/error.h"
#include "inference/json_file.h"
#include "inference/vectors.h"
#include "inference/weights/notes_file.h"

namespace radask {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Lesson, questions, temperatures)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Findings, pictures)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Experience::Limits, picture, question, questionWithNewWord)
// Earlier models have no wordCounts.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Experience, isWhole, lessons, stems, wordCounts,
                                                freeQuestions, findings, limits, map)

Experience Experience::read(const Path& file) {
  Experience experience;
  readNotesFile(file, [&](const Json& notes, const TensorMap& rows) {
    notes.get_to(experience);
    for (const auto& lesson : experience.lessons) {
      for (const float temperature : lesson.temperatures) requireRange("temperature", temperature, 1e-3, 1e3);
    }
    experience.pictures = rows.at("pictures").to(at::kFloat);
    experience.questions = rows.at("questions").to(at::kFloat);
  });
  return experience;
}

void Experience::write(const Path& file) const {
  writeNotesFile(file, *this, {{"pictures", pictures}, {"questions", questions}});
}

Reading Experience::readingOf(std::string_view question, const QuestionReader& reader) const {
  return freeQuestions.contains(keyOf(question)) ? Reading() : reader(question);
}

at::Tensor Experience::likenessOfPictures(const at::Tensor& signatures) const {
  constexpr std::int64_t neighbours = 5;
  constexpr double allowanceForOne = 0.2;  // a near copy of one learned picture is familiar too
  const auto nearest = std::get<0>(signatures.mm(pictures.t()).topk(std::min(neighbours, pictures.size(0))));
  return nearest.mean(1).maximum(nearest.select(1, 0).sub(allowanceForOne));
}

at::Tensor signatureOfPictures(const at::Tensor& tokens) {
  const auto patches = tokens.slice(1, 1).to(at::kFloat).mean(1);
  return unitRows(at::cat({unitRows(tokens.select(1, 0)), unitRows(patches)}, 1)).cpu();
}

at::Tensor signatureOfQuestion(const at::Tensor& tokens) {
  return unitRows(tokens.to(at::kFloat).mean(1)).cpu();
}

at::Tensor onlyFitting(const at::Tensor& logits, const std::vector<int>& fitting) {
  if (fitting.empty()) return logits;
  const auto indices = at::tensor(fitting).to(logits.device(), at::kLong);
  return logits.add(at::full_like(logits[0], -1e4).index_fill_(0, indices, 0));
}

}  // namespace radask
