#include "app/imaging/dicom/dicom_file.h"

#include <dcmtk/dcmdata/dcdatset.h>
#include <dcmtk/dcmdata/dcfilefo.h>
#include <dcmtk/dcmdata/dcistrmf.h>
#include <dcmtk/dcmdata/dcmetinf.h>

#include <QFile>

#include "app/imaging/dicom/color.h"
#include "app/imaging/dicom/grey.h"
#include "app/imaging/dicom/header.h"
#include "app/imaging/dicom/pixel_data.h"
#include "app/imaging/dicom/stored_values.h"
#include "app/imaging/dicom/tag_list.h"
#include "app/imaging/dicom/toolkit.h"
#include "app/imaging/refusal.h"

namespace radask::dicom {
namespace {

/// DCMTK leaves large values on disk, except in a deflated file, which it inflates whole.
class BoundedStream final : public DcmInputFileStream {
 public:
  using DcmInputFileStream::DcmInputFileStream;

  OFCondition installCompressionFilter(E_StreamCompression kind) override {
    deflated_ = true;
    return DcmInputFileStream::installCompressionFilter(kind);
  }

  offile_off_t read(void* buffer, offile_off_t length) override {
    constexpr offile_off_t maxInflatedBytes = 1 << 30;
    if (deflated_ && tell() + length > maxInflatedBytes)
      refuseUnsupported("a deflated file that expands beyond 1 GiB");
    return DcmInputFileStream::read(buffer, length);
  }

 private:
  bool deflated_ = false;
};

void load(DcmFileFormat& file, const QString& path) {
  configureToolkit();

  BoundedStream stream(QFile::encodeName(path).constData());
  file.transferInit();
  const auto status = file.read(stream);
  file.transferEnd();
  if (status.good()) return;
  const auto syntax = Attributes(file.getMetaInfo()).text(DCM_TransferSyntaxUID);
  if (status == EC_StreamNotifyClient || status == EC_InvalidStream ||
      status == EC_ElemLengthLargerThanItem) {
    refuseDamaged("it is cut short");
  }
  if (!syntax.isEmpty() && !DcmXfer(syntax.constData()).isValid()) {
    refuseUnsupported(fmt::format("the transfer syntax {}", syntax.toStdString()));
  }
  refuseDamaged(status.text());
}

class DicomFile final : public ImageFile {
 public:
  explicit DicomFile(const QString& path) : ImageFile(path) {
    load(file_, path);
    top_ = Attributes(file_.getDataset());
    if (file_.getDataset()->isEmpty()) refuseDamaged("it is cut short");
    info_ = readInfo(top_);
    if (findPixelData(top_) == nullptr) {
      if (top_.has(DCM_Rows) && !top_.has(DCM_SpectroscopyData))
        refuseDamaged("it has a size but no pixel data");
      throw NotAnImage(path, info_);
    }
    checkSize(info_.rows, info_.columns, info_.frames);
    pixelData_.emplace(*file_.getDataset(), info_.frames);
  }

  [[nodiscard]] const ImageInfo& info() const override { return info_; }

  [[nodiscard]] Placement placement(int frame) const override {
    const std::scoped_lock lock(mutex_);
    return readPlacement({top_, frame - 1});
  }

  [[nodiscard]] std::vector<Tag> tags() const override {
    const std::scoped_lock lock(mutex_);
    return listTags(file_);
  }

 private:
  [[nodiscard]] Frame decode(int index) const override {
    std::unique_lock lock(mutex_);
    const auto decodeSamples = pixelData_->fetch(index);
    lock.unlock();  // so that several frames of one file can be decompressed at once

    auto format = pixelData_->format();
    const auto samples = decodeSamples();
    if (samples.madeRgb && format.samples == 3) format.photometric = Photometric::Rgb;
    const auto stored = storedValues(samples.bits, format);

    lock.lock();
    const FrameAttributes attributes(top_, index);
    auto frame = format.isGrey() ? greyFrame(stored, format, attributes) : Frame{toRgb(stored, format, top_)};
    readGeometry(attributes, frame);
    return frame;
  }

  mutable std::mutex mutex_;  // DCMTK moves cursors even to read
  mutable DcmFileFormat file_;
  Attributes top_;
  ImageInfo info_;
  std::optional<PixelData> pixelData_;
};

}  // namespace

bool looksLikeDicom(QByteArrayView start) {
  if (start.mid(signatureLength - 4).startsWith("DICM")) return true;
  if (start.size() < 8) return false;
  // The meta header's group or the first of a data set, in either byte order.
  const int group = start[0] | start[1];
  return (start[0] == 0 || start[1] == 0) && (group == 0x02 || group == 0x08);
}

std::shared_ptr<const ImageFile> open(const QString& path) { return std::make_shared<DicomFile>(path); }

}  // namespace radask::dicom
