#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include <QString>

#include "app/imaging/frame.h"
#include "app/imaging/image_info.h"

namespace radask {

/// A DICOM, PNG, JPEG or TIFF file, told apart by content. Safe to share between threads.
class ImageFile {
 public:
  /// Reads the header only.
  /// Throws an Error that names the file if it is missing, damaged or holds no picture (NotAnImage).
  static std::shared_ptr<const ImageFile> open(const QString& path);
  /// What `open` would tell of the file, or throw, only sooner.
  static ImageHeader readHeader(const QString& path);
  /// Whether a file that starts with these bytes, 132 or more of them, is of a kind that `open` reads.
  static bool recognizes(QByteArrayView start);
  virtual ~ImageFile() = default;

  [[nodiscard]] virtual const ImageInfo& info() const = 0;
  /// Decodes one frame, counted from 1.
  [[nodiscard]] Frame frame(int number) const;
  [[nodiscard]] virtual Placement placement(int /*frame*/) const { return {}; }
  /// Every DICOM attribute, in the file's order.
  [[nodiscard]] virtual std::vector<Tag> tags() const { return {}; }
  /// Absolute.
  [[nodiscard]] const QString& path() const { return path_; }
  /// SHA-256 of the file in hexadecimal, computed on first use.
  [[nodiscard]] QString hash() const;

 protected:
  explicit ImageFile(QString path) : path_(std::move(path)) {}

 private:
  [[nodiscard]] virtual Frame decode(int index) const = 0;

  QString path_;
  mutable std::mutex hashMutex_;
  mutable QString hash_;
};

}  // namespace radask
