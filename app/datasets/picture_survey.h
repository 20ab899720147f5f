#pragma once

#include <functional>
#include <set>

#include <opencv2/core/mat.hpp>

#include "app/datasets/dataset.h"

namespace radask {

/// Every picture of some data sets, decoded once.
class PictureSurvey {
 public:
  struct Facts {
    std::string hash;
    cv::Mat1f fingerprint;
  };

  /// Throws, listing the first few, if any cannot be read.
  PictureSurvey(const std::vector<Dataset>& datasets, const std::function<void(double fraction)>& progress);

  [[nodiscard]] const Facts& operator[](const PictureRequest& picture) const { return pictures_.at(picture); }

  /// The training and validation pictures of `dataset`, one of `all`, that a test split also has.
  /// Another set's test split rules out its whole study. A set's own split stands as published, even one that
  /// asks new questions of its training files as VQA-RAD's does; only copies under another name are ruled
  /// out.
  [[nodiscard]] std::set<PictureRequest> underTest(const Dataset& dataset,
                                                   const std::vector<Dataset>& all) const;

 private:
  [[nodiscard]] cv::Mat1f fingerprintsOf(std::span<const PictureRequest> pictures) const;

  std::map<PictureRequest, Facts> pictures_;
};

/// Each picture of those splits once.
std::vector<PictureRequest> picturesIn(const Dataset& dataset, std::initializer_list<Split> splits);

/// Throws, listing the first few, if any picture's file is missing. It decodes nothing, so it is quick.
void requirePictureFiles(const std::vector<Dataset>& datasets);

}  // namespace radask
