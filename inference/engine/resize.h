#pragma once

#include "inference/engine/picture.h"
#include "inference/models/config.h"

namespace radask {

/// A picture as a model's square of 8-bit pixels, and where that square lies on the original.
struct Square {
  Picture picture;
  PictureRegion region;
};

/// Scales and centres `picture`, cropping or padding with black as `framing` says. The filter is Pillow's
/// antialiased bicubic, or for squashing its bilinear, to the last bit: published checkpoints were trained on
/// it.
Square toSquare(const Picture& picture, int side, Framing framing);

}  // namespace radask
