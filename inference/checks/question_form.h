#pragma once

#include "inference/checks/words.h"
#include "inference/weights/model_folder.h"

namespace radask {

enum class QuestionForm { Open, YesOrNo, Choice };

/// What a question's wording allows as its answer.
struct Reading {
  QuestionForm form = QuestionForm::Open;
  std::vector<int> fitting;   // among the model's answers; empty: all of them
  std::string unknownOption;  // one that a choice offers and the model cannot give
};

class QuestionReader {
 public:
  explicit QuestionReader(const std::vector<KnownAnswer>& answers);

  [[nodiscard]] Reading operator()(std::string_view question) const;
  [[nodiscard]] bool isYes(int answer) const { return isJust(answer, "yes"); }
  [[nodiscard]] bool isYesOrNo(int answer) const { return isYes(answer) || isJust(answer, "no"); }

 private:
  [[nodiscard]] bool isJust(int answer, std::string_view word) const;
  [[nodiscard]] Reading readChoice(const Words& question, const Words& options) const;

  std::vector<Words> answers_;  // without their articles
};

}  // namespace radask
