#include "app/datasets/fingerprint.h"

#include <opencv2/imgproc.hpp>

namespace radask {

cv::Mat1f fingerprint(const Picture& picture) {
  constexpr int side = 64;
  constexpr int margin = 4;  // where frames and captions are
  cv::Mat small;
  cv::resize(cv::Mat(picture.pixels).reshape(picture.channels, picture.height), small, {side, side}, 0, 0,
             cv::INTER_AREA);
  if (picture.channels == 3) cv::cvtColor(small, small, cv::COLOR_RGB2GRAY);
  const cv::Mat1f grey = small;
  cv::Mat1f coarse;
  cv::GaussianBlur(grey, coarse, {}, 1);
  const cv::Rect centre(margin, margin, side - 2 * margin, side - 2 * margin);
  const cv::Mat detail = grey(centre) - coarse(centre);
  // The floor keeps a blank picture's rounding noise from being scaled up into a pattern.
  return detail.reshape(1, 1) / std::max(cv::norm(detail), 1.0);
}

cv::Mat1f likeness(const cv::Mat1f& first, const cv::Mat1f& second) {
  cv::Mat1f products;
  cv::gemm(first, second, 1, cv::noArray(), 0, products, cv::GEMM_2_T);
  return products;
}

}  // namespace radask
