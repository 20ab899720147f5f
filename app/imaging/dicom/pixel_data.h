#pragma once

#include <functional>
#include <vector>

#include "app/imaging/dicom/codecs.h"
#include "app/imaging/dicom/pixel_format.h"

class DcmDataset;
class DcmPixelSequence;

namespace radask::dicom {

/// Pixel Data, Float Pixel Data or Double Float Pixel Data; null if there is none.
DcmElement* findPixelData(Attributes top);

/// Finds a file's frames, which stay on disk until they are asked for.
class PixelData {
 public:
  /// Throws a Refusal for whatever can be seen to be wrong without decoding.
  PixelData(DcmDataset& dataset, int frames);

  [[nodiscard]] const PixelFormat& format() const { return format_; }
  /// Reads a frame's bytes. What it returns decodes them, and no longer needs the data set.
  [[nodiscard]] std::function<Samples()> fetch(int index) const;

 private:
  [[nodiscard]] cv::Mat readNative(int index) const;
  void findFrames(DcmPixelSequence& sequence, int frames);

  DcmElement* element_;
  PixelFormat format_;
  bool bigEndian_ = false;
  std::optional<Codec> codec_;
  std::vector<std::vector<DcmElement*>> fragmentsByFrame_;
};

}  // namespace radask::dicom
