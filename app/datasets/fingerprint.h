#pragma once

#include <opencv2/core/mat.hpp>

#include "inference/engine/picture.h"

namespace radask {

/// Likeness from this on means one picture, however scaled or compressed.
inline constexpr float samePicture = 0.96F;
/// From this on it mostly means another slice of the same study.
inline constexpr float sameStudy = 0.6F;

/// The picture's fine detail as one row of unit length, so that a dot product tells how alike two are.
cv::Mat1f fingerprint(const Picture& picture);

/// The likeness of each row of `first` to each row of `second`, from -1 to 1.
cv::Mat1f likeness(const cv::Mat1f& first, const cv::Mat1f& second);

}  // namespace radask
