#include "app/studies/thumbnail.h"

#include <opencv2/imgproc.hpp>

#include "app/imaging/image_file.h"
#include "app/imaging/rendering.h"

namespace radask {

Picture thumbnail(const QString& path, int side) {
  const auto file = ImageFile::open(path);
  auto whole = render(file->frame(1 + file->info().frames / 2), {}).picture;
  const double scale = static_cast<double>(side) / std::max(whole.width, whole.height);
  cv::Mat small;
  cv::resize(cv::Mat(whole.height, whole.width, CV_8UC(whole.channels), whole.pixels.data()), small,
             {std::max(1, cvRound(whole.width * scale)), std::max(1, cvRound(whole.height * scale))}, 0, 0,
             cv::INTER_AREA);
  return {.width = small.cols,
          .height = small.rows,
          .channels = whole.channels,
          .pixels = {small.datastart, small.dataend}};
}

}  // namespace radask
