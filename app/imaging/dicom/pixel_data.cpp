#include "app/imaging/dicom/pixel_data.h"

#include <algorithm>
#include <set>

#include <dcmtk/dcmdata/dcdatset.h>
#include <dcmtk/dcmdata/dcpixel.h>
#include <dcmtk/dcmdata/dcpixseq.h>
#include <dcmtk/dcmdata/dcswap.h>

#include <QtEndian>

#include "app/imaging/dicom/native_pixels.h"
#include "app/imaging/refusal.h"

namespace radask::dicom {
namespace {

void read(DcmElement& element, std::int64_t offset, std::int64_t length, void* out,
          E_ByteOrder order = EBO_LittleEndian) {
  if (length > 0 && element.getPartialValue(out, offset, length, nullptr, order).bad()) {
    throw Refusal("it was moved or changed after it was opened. Open it again.");
  }
}

QByteArray bytesOf(DcmElement& fragment, Uint32 atMost = std::numeric_limits<Uint32>::max()) {
  QByteArray bytes(std::min(fragment.getLengthField(), atMost), Qt::Uninitialized);
  read(fragment, 0, bytes.size(), bytes.data());
  return bytes;
}

DcmPixelSequence* encapsulatedSequence(DcmElement& element) {
  if (element.ident() != EVR_PixelData) return nullptr;
  auto& pixelData = static_cast<DcmPixelData&>(element);
  E_TransferSyntax syntax = EXS_Unknown;
  const DcmRepresentationParameter* parameter = nullptr;
  pixelData.getOriginalRepresentationKey(syntax, parameter);
  DcmPixelSequence* sequence = nullptr;
  pixelData.getEncapsulatedRepresentation(syntax, parameter, sequence);
  return sequence;
}

std::set<std::int64_t> frameOffsets(DcmElement& offsetTable) {
  const auto bytes = bytesOf(offsetTable);
  std::set<std::int64_t> offsets;
  for (qsizetype at = 0; at + 4 <= bytes.size(); at += 4)
    offsets.insert(qFromLittleEndian<quint32>(bytes.data() + at));
  return offsets;
}

}  // namespace

DcmElement* findPixelData(Attributes top) {
  for (const auto& tag : {DCM_PixelData, DCM_FloatPixelData, DCM_DoubleFloatPixelData}) {
    if (auto* element = top.element(tag)) return element;
  }
  return nullptr;
}

PixelData::PixelData(DcmDataset& dataset, int frames)
    : element_(findPixelData(Attributes(&dataset))),
      format_(readPixelFormat(Attributes(&dataset), element_->getTag() != DCM_PixelData)),
      bigEndian_(DcmXfer(dataset.getOriginalXfer()).isBigEndian()) {
  if (auto* sequence = encapsulatedSequence(*element_)) {
    codec_ = codecOf(dataset.getOriginalXfer());
    if (codec_ != Codec::Uncompressed) format_.lowBit = 0;
    findFrames(*sequence, frames);
    return;
  }
  const auto availableBits = 8 * std::int64_t{element_->getLengthField()};
  // Decompressors often leave the label 4:2:2 on pixels that they have brought to full size.
  const auto fullBits = std::int64_t{frames} * format_.size.area() * format_.samples * format_.bitsAllocated;
  if (availableBits >= fullBits) format_.halfChroma = false;
  if (availableBits < frames * nativeFrameBits(format_)) refuseDamaged("its pixel data is cut short");
}

void PixelData::findFrames(DcmPixelSequence& sequence, int frames) {
  auto* offsetTable = static_cast<DcmElement*>(sequence.nextInContainer(nullptr));
  if (offsetTable == nullptr) refuseDamaged("its pixel data is empty");
  const auto offsets = frameOffsets(*offsetTable);
  const bool oneFragmentEach = std::cmp_equal(sequence.card() - 1, frames);

  std::int64_t offset = 0;
  for (DcmObject* item = offsetTable; (item = sequence.nextInContainer(item)) != nullptr;) {
    auto* fragment = static_cast<DcmElement*>(item);
    const auto startsFrame = [&] {
      if (oneFragmentEach || offset == 0) return true;
      if (frames == 1) return false;
      return std::cmp_equal(offsets.size(), frames) ? offsets.contains(offset)
                                                    : startsCodestream(bytesOf(*fragment, 8));
    };
    if (startsFrame()) fragmentsByFrame_.emplace_back();
    fragmentsByFrame_.back().push_back(fragment);
    offset += 8 + std::int64_t{fragment->getLengthField()};  // with the item's tag and length
  }
  if (std::cmp_less(fragmentsByFrame_.size(), frames)) {
    refuseDamaged(fmt::format("it holds {} of its {} frames", fragmentsByFrame_.size(), frames));
  }
}

std::function<Samples()> PixelData::fetch(int index) const {
  if (!codec_) return [bits = readNative(index)] { return Samples{bits}; };
  QByteArray stream;
  for (auto* fragment : fragmentsByFrame_[index]) stream += bytesOf(*fragment);
  return [stream, codec = *codec_, format = format_] { return decompress(codec, stream, format); };
}

cv::Mat PixelData::readNative(int index) const {
  const auto length = nativeFrameBits(format_);
  const auto firstBit = static_cast<int>(index * length % 8);
  const cv::Mat bytes(1, static_cast<int>((firstBit + length + 7) / 8), CV_8U);
  // DCMTK swaps by the VR, which is 16 bits wide even where the samples are wider.
  const bool wideBigEndian = bigEndian_ && format_.bitsAllocated >= 16;
  read(*element_, index * length / 8, bytes.cols, bytes.data,
       wideBigEndian ? EBO_BigEndian : EBO_LittleEndian);
  if (wideBigEndian) swapBytes(bytes.data, bytes.cols, format_.bitsAllocated / 8);
  return unpackNative(bytes, firstBit, format_);
}

}  // namespace radask::dicom
