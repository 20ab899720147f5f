#pragma once

#include <span>
#include <unordered_map>

#include "inference/models/m3ae.h"
#include "inference/text/tokenizer.h"
#include "training/training_set.h"

namespace radask {

/// What the frozen encoders make of a training set, computed once so that epochs run the fusion alone.
class Features {
 public:
  /// Image features are kept in `cache` in small files, so an interrupted run goes on where it stopped.
  /// The folder must be particular to the pictures, the image encoder and the precision.
  Features(const M3ae& model, const Backend& backend, const Tokenizer& tokenizer, const TrainingSet& set,
           int views, const Path& cache, const std::function<void(double fraction)>& progress);

  struct Item {
    const Example* example;
    int view;
  };
  /// The items as they enter the fusion.
  [[nodiscard]] Streams batch(std::span<const Item> items) const;
  [[nodiscard]] std::int64_t tokenCount(const Example& example) const;

 private:
  [[nodiscard]] at::Tensor encodePictures(const TrainingSet& set, int view, int first, int end) const;

  const M3ae& model_;
  Backend backend_;
  std::vector<std::vector<at::Tensor>> pictures_;          // by view and picture: [tokens, D]
  std::unordered_map<std::string, at::Tensor> questions_;  // [tokens, D]
};

}  // namespace radask
