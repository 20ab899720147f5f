#pragma once

#include <span>
#include <unordered_map>

#include "training/learner.h"

// What the encoders make of a training set. A frozen encoder's output is computed once, so that epochs run
// the fusion alone; an encoder that learns runs in every pass.

namespace radask {

struct View {
  int picture = 0;
  int variant = 0;  // 0 is the picture as it is
};

/// `compute(picture)` for each of the run's pictures, or at least the first `needed`. It is kept in the run's
/// feature cache, in small files named `stem`, so an interrupted run goes on where it stopped. That folder
/// must be particular to the pictures, the image encoder with its adapters, and the precision.
std::vector<at::Tensor> cachedForEachPicture(const TrainingRun& run, const std::string& stem,
                                             const std::function<at::Tensor(int)>& compute,
                                             std::optional<int> needed = {});

class PictureFeatures {
 public:
  explicit PictureFeatures(const Learner& learner);

  /// The tokens that the fusion reads: [B, T, D]. `routes` are as in Network.
  [[nodiscard]] at::Tensor operator()(std::span<const View> views, const at::Tensor& routes = {}) const;
  /// As Network::features gives them.
  [[nodiscard]] at::Tensor features(std::span<const View> views) const;
  /// What the image encoder takes: [B, 3, S, S]. Only for pre-training, and where the encoder runs in every
  /// pass.
  [[nodiscard]] at::Tensor pixels(std::span<const View> views) const;

 private:
  [[nodiscard]] at::Tensor squareOf(int picture) const;
  [[nodiscard]] at::Tensor pixelsOf(const at::Tensor& square, View view) const;

  const Learner& learner_;
  std::vector<at::Tensor> squares_;                // [3, S, S], 8 bit
  std::vector<std::vector<at::Tensor>> features_;  // of a frozen encoder, by variant and picture
};

class TextFeatures {
 public:
  explicit TextFeatures(const Learner& learner) : learner_(learner) {}

  /// [B, tokens of the longest, D]
  [[nodiscard]] Tokens operator()(std::span<const std::string> texts);
  [[nodiscard]] std::int64_t length(const std::string& text) { return entry(text).ids.size(0); }

 private:
  struct Entry {
    at::Tensor ids, tokens;
  };
  Entry& entry(const std::string& text);

  const Learner& learner_;
  std::unordered_map<std::string, Entry> entries_;
};

}  // namespace radask
