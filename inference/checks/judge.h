#pragma once

#include "inference/checks/doubt.h"
#include "inference/checks/experience.h"
#include "inference/engine/resize.h"

namespace radask {

/// Decides, from a model's experience if it has any, what a question's answer may be and whether to trust it.
class Judge {
 public:
  explicit Judge(const ModelFolder& folder);

  [[nodiscard]] Reading read(std::string_view question) const;
  /// `tokens` are the image encoder's for the square.
  [[nodiscard]] std::optional<Doubt> doubtPicture(const Square& square, const at::Tensor& tokens) const;

  struct Ruling {
    std::optional<double> temperature;
    std::optional<Doubt> doubt;
    bool hasUncountedFinding = false;  // it asks for one, and the model cannot tell how often it has seen it
  };
  /// `tokens` are the text encoder's, and `best` is the answer that the model would give.
  [[nodiscard]] Ruling weighQuestion(std::string_view question, const Reading& reading,
                                     const at::Tensor& tokens, int best) const;

  /// The answer and those that say the same.
  [[nodiscard]] std::vector<int> synonymsOf(int answer) const;
  [[nodiscard]] MapMethod usualMap() const { return experience_ ? experience_->map : MapMethod::GradCam; }

 private:
  [[nodiscard]] bool knowsAllItLearned() const { return experience_ && experience_->isWhole; }
  [[nodiscard]] std::optional<double> temperatureFor(const at::Tensor& likeness, QuestionForm form) const;
  [[nodiscard]] std::optional<Doubt> doubtQuestion(std::string_view question, const Words& finding,
                                                   double likeness) const;

  bool readsQuestions_;  // a classifier's text is none
  QuestionReader reader_;
  std::vector<std::pair<std::string, Sides>> meanings_;  // of the answers; empty if each stands alone
  std::optional<Experience> experience_;
};

}  // namespace radask
