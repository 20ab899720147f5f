#pragma once

#include <memory>

#include <QString>

#include "app/imaging/frame.h"

namespace radask {

struct ImageInfo {
  int rows = 0;
  int columns = 0;
  int frames = 1;
  QString modality;
  QString patientName;
};

/// A DICOM, PNG, JPEG or TIFF file, told apart by content. Safe to share between threads.
class ImageFile {
 public:
  /// Throws an Error that names the file if it is missing, damaged or holds no picture.
  static std::shared_ptr<const ImageFile> open(const QString& path);
  virtual ~ImageFile() = default;

  [[nodiscard]] virtual const ImageInfo& info() const = 0;
  /// Decodes one frame, counted from 1.
  [[nodiscard]] virtual Frame frame(int number) const = 0;
  /// Absolute.
  [[nodiscard]] const QString& path() const;
  /// SHA-256 of the file in hexadecimal, computed on first use.
  [[nodiscard]] QString hash() const;
};

}  // namespace radask
