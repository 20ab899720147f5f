#pragma once

#include <opencv2/core/mat.hpp>

#include "app/datasets/overlap.h"
#include "inference/files.h"

namespace radask {

/// The pictures that a model and its ancestors trained on. Each is a sketch of 2,048 bits, which tells its
/// likeness to another picture to within about 0.03, and holds no name.
class TrainedPictures {
 public:
  static constexpr auto fileName = "trained_pictures.bin";

  /// Empty and incomplete if the model has no such record.
  static TrainedPictures read(const Path& modelFolder);
  void write(const Path& modelFolder) const;

  /// Takes what `fingerprint` returns. A picture without any detail is like no other, and is left out.
  void add(const cv::Mat1f& fingerprint);
  void add(const TrainedPictures& others);
  [[nodiscard]] Overlap overlapWith(const cv::Mat1f& fingerprint) const;

  /// False if the model or an ancestor also learned from pictures of which there is no record.
  [[nodiscard]] bool isComplete() const { return complete_; }

 private:
  std::vector<std::string> sketches_;
  bool complete_ = true;
};

}  // namespace radask
