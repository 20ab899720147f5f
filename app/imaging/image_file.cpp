#include "app/imaging/image_file.h"

#include <opencv2/core.hpp>

#include <QFileInfo>

#include "app/format.h"
#include "app/imaging/dicom/dicom_file.h"
#include "app/imaging/dicom/skim.h"
#include "app/imaging/file_bytes.h"
#include "app/imaging/raster/raster_file.h"
#include "app/imaging/refusal.h"

namespace radask {
namespace {

template <typename Work>
auto namingFile(const QString& path, Work work) {
  try {
    return work();
  } catch (const Refusal& refusal) {
    throw Error("Cannot read {}: {}", path, refusal.what());
  } catch (const cv::Exception& error) {
    throw Error("Cannot read {}: it cannot be decoded ({}). Export it again.", path, error.err);
  }
}

}  // namespace

std::shared_ptr<const ImageFile> ImageFile::open(const QString& path) {
  const auto absolute = QFileInfo(path).absoluteFilePath();
  return namingFile(path, [&] {
    const auto start = InputFile(absolute).block(dicom::signatureLength);
    // DICOM comes first, since its preamble may be a TIFF header.
    if (dicom::looksLikeDicom(start)) return dicom::open(absolute);
    if (raster::looksLikeRaster(start)) return raster::open(absolute);
    if (start.isEmpty()) refuseDamaged("it is empty");
    throw UnknownFormat("Cannot read {}: it is not a DICOM, PNG, JPEG or TIFF file. Choose one of those.",
                        path);
  });
}

ImageHeader ImageFile::readHeader(const QString& path) {
  return namingFile(path, [&] {
    InputFile file(path);
    auto header = dicom::skim(file);
    if (!header) {
      const auto opened = open(path);
      header = {opened->info(), opened->placement(1)};
    }
    header->fingerprint = fingerprint(file);
    return std::move(*header);
  });
}

bool ImageFile::recognizes(QByteArrayView start) {
  return dicom::looksLikeDicom(start) || raster::looksLikeRaster(start);
}

Frame ImageFile::frame(int number) const {
  if (number < 1 || number > info().frames) {
    throw Error("{} has no frame {}. Choose one from 1 to {}.", path_, number, info().frames);
  }
  return namingFile(path_, [&] { return decode(number - 1); });
}

QString ImageFile::hash() const {
  const std::scoped_lock lock(hashMutex_);
  if (hash_.isEmpty()) hash_ = namingFile(path_, [this] { return sha256(path_); });
  return hash_;
}

}  // namespace radask
