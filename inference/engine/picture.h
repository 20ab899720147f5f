#pragma once

#include <cstdint>
#include <vector>

#include "inference/explain/map_options.h"

namespace radask {

/// What a model sees: 8-bit grey or RGB with square pixels, top row first, rows unpadded.
struct Picture {
  int width = 0;
  int height = 0;
  int channels = 1;
  std::vector<std::uint8_t> pixels;
};

/// A rectangle in fractions of a picture, from its top left corner. It may reach outside the picture.
struct PictureRegion {
  double left = 0;
  double top = 0;
  double width = 1;
  double height = 1;
};

/// A square grid of values from 0 to 1, top row first, whose cells tile `region`.
struct HeatMap {
  int side = 0;
  std::vector<float> values;
  PictureRegion region;
  MapMethod method = MapMethod::GradCam;  // that drew it, which is not always the one asked for
};

}  // namespace radask
