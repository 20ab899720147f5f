#pragma once

#include "inference/checks/findings.h"
#include "inference/checks/question_form.h"
#include "inference/explain/map_options.h"
#include "inference/weights/tensor_map.h"

namespace radask {

/// One training run of a model or of its ancestors.
struct Lesson {
  std::int64_t questions = 0;       // its rows of Experience::questions follow those of earlier lessons
  std::vector<float> temperatures;  // by QuestionForm; empty if there was too little validation data
};

/// What a model has learned from: the ground for its confidence and for declining.
struct Experience {
  /// Likenesses below these are strange. At -1 nothing is.
  struct Limits {
    double picture = -1;
    double question = -1;
    double questionWithNewWord = -1;
  };

  bool isWhole = true;   // false if an ancestor learned answers elsewhere, as an imported checkpoint has
  at::Tensor pictures;   // rows from signatureOfPictures
  at::Tensor questions;  // rows from signatureOfQuestion
  std::vector<Lesson> lessons;
  std::set<std::string> stems;            // of every word in the training questions and answers
  std::map<std::string, int> wordCounts;  // in the training questions
  std::set<std::string> freeQuestions;    // keys of those whose answers did not fit their form
  Findings findings;
  Limits limits;
  MapMethod map = MapMethod::GradCam;

  static Experience read(const Path& file);
  void write(const Path& file) const;

  [[nodiscard]] Reading readingOf(std::string_view question, const QuestionReader& reader) const;
  /// How like the learned pictures each signature is: [B].
  [[nodiscard]] at::Tensor likenessOfPictures(const at::Tensor& signatures) const;
};

/// From the image encoder's tokens [B, 1 + patches, D]: unit rows [B, 2D].
at::Tensor signatureOfPictures(const at::Tensor& tokens);
/// From the text encoder's tokens [1, T, D]: a unit row [1, D].
at::Tensor signatureOfQuestion(const at::Tensor& tokens);

/// The logits [B, answers], with those of answers that are not among `fitting` made hopeless. Empty: all fit.
at::Tensor onlyFitting(const at::Tensor& logits, const std::vector<int>& fitting);

}  // namespace radask
