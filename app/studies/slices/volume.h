#pragma once

#include "app/studies/slices/file_stack.h"

namespace radask {

/// The grid of a regular volume: parallel slices of one size, evenly spaced and squarely above one another.
struct VolumeGrid {
  cv::Size size;  // of a slice as stored
  PixelSpacing spacing;
  Orientation orientation;
  PatientVector stepMm;  // from one slice to the next
  QString digest;        // of the slices' UIDs and positions, to tell this volume from any other
};

/// Reads every header. Throws an Error that says why, if the stack is not a regular volume.
VolumeGrid measureVolume(const FileStack& stack);

}  // namespace radask
