#include "app/imaging/dicom/skim.h"

#include <dcmtk/dcmdata/dcdatset.h>
#include <dcmtk/dcmdata/dcistrmb.h>

#include <QIODevice>
#include <QtEndian>

#include "app/imaging/dicom/codecs.h"
#include "app/imaging/dicom/dicom_file.h"
#include "app/imaging/dicom/header.h"
#include "app/imaging/dicom/native_pixels.h"
#include "app/imaging/dicom/toolkit.h"
#include "app/imaging/refusal.h"

namespace radask::dicom {
namespace {

[[noreturn]] void giveUp() { throw Refusal("not an ordinary image"); }

/// Steps through little-endian elements, reading the file a window at a time.
class Walker {
 public:
  struct Element {
    DcmTagKey tag;
    qint64 start = 0;
    qint64 valueStart = 0;
    Uint32 length = 0;
    bool isSequence = false;
  };

  explicit Walker(QIODevice& file) : file_(file), size_(file.size()) {}

  bool explicitVr = true;
  qint64 at = signatureLength;

  [[nodiscard]] bool atEnd() const { return at == size_; }

  /// Valid until the next call.
  QByteArrayView bytes(qint64 start, qint64 length) {
    constexpr qint64 windowLength = 16384;
    if (start < windowStart_ || start + length > windowStart_ + window_.size()) {
      if (length > windowLength || !file_.seek(start)) giveUp();
      windowStart_ = start;
      window_ = file_.read(windowLength);
      if (window_.size() < length) giveUp();
    }
    return QByteArrayView(window_).sliced(start - windowStart_, length);
  }

  template <typename Number>
  Number number(qint64 start) {
    return qFromLittleEndian<Number>(bytes(start, sizeof(Number)).data());
  }

  /// Moves past an element and everything nested in it.
  Element next(int depth = 0) {
    constexpr int deepest = 32;
    auto element = readHeading();
    at = element.valueStart;
    if (element.length != DCM_UndefinedLength) {
      at += element.length;
    } else {
      element.isSequence = true;
      const auto delimiter =
          element.tag == DCM_Item ? DCM_ItemDelimitationItem : DCM_SequenceDelimitationItem;
      if (depth > deepest) giveUp();
      while (next(depth + 1).tag != delimiter) continue;
    }
    if (at > size_) giveUp();
    return element;
  }

 private:
  Element readHeading() {
    const DcmTagKey tag(number<quint16>(at), number<quint16>(at + 2));
    if (!explicitVr || tag.getGroup() == DCM_Item.getGroup())
      return {tag, at, at + 8, number<quint32>(at + 4)};
    const auto letters = bytes(at + 4, 2);
    const DcmVR vr(std::array{letters[0], letters[1], '\0'}.data());
    if (!vr.isStandard()) giveUp();
    if (!vr.usesExtendedLengthEncoding()) return {tag, at, at + 8, number<quint16>(at + 6)};
    return {tag, at, at + 12, number<quint32>(at + 8), vr.getEVR() == EVR_SQ};
  }

  QIODevice& file_;
  qint64 size_;
  QByteArray window_;
  qint64 windowStart_ = 0;
};

DcmXfer readTransferSyntax(Walker& walker) {
  QByteArray uid;
  while (walker.number<quint16>(walker.at) == DCM_TransferSyntaxUID.getGroup()) {
    const auto element = walker.next();
    if (element.tag == DCM_TransferSyntaxUID)
      uid = walker.bytes(element.valueStart, element.length).toByteArray();
  }
  const DcmXfer syntax(uid.constData());
  if (!syntax.isValid() || !syntax.isLittleEndian() || syntax.isDatasetCompressed()) giveUp();
  if (syntax.usesEncapsulatedFormat()) codecOf(syntax.getXfer());
  return syntax;
}

/// The groups of the study, patient, acquisition, position and pixel format, up to the lookup tables.
/// They must take in all that readInfo, readPlacement and readPixelFormat look at.
bool describesImage(const DcmTagKey& tag) {
  const auto group = tag.getGroup();
  return group % 8 == 0 && group >= 0x0008 && tag < DCM_WindowCenter;
}

ImageHeader skimOrGiveUp(QIODevice& file) {
  Walker walker(file);
  if (walker.bytes(signatureLength - 4, 4) != "DICM") giveUp();
  const auto syntax = readTransferSyntax(walker);
  walker.explicitVr = syntax.isExplicitVR();

  QByteArray kept;
  std::optional<Walker::Element> pixels;
  while (!walker.atEnd()) {
    const auto element = walker.next();
    if (element.tag.getGroup() == DCM_SharedFunctionalGroupsSequence.getGroup()) giveUp();
    if (element.tag == DCM_PixelData) pixels = element;
    if (describesImage(element.tag) && !element.isSequence)
      kept += walker.bytes(element.start, walker.at - element.start);
  }
  if (!pixels || pixels->isSequence != syntax.usesEncapsulatedFormat()) giveUp();

  configureToolkit();
  DcmInputBufferStream stream;
  stream.setBuffer(kept.constData(), kept.size());
  stream.setEos();
  DcmDataset dataset;
  dataset.transferInit();
  if (dataset.read(stream, syntax.getXfer()).bad()) giveUp();
  dataset.transferEnd();

  const Attributes top(&dataset);
  ImageHeader header{readInfo(top), readPlacement({top, 0})};
  checkSize(header.info.rows, header.info.columns);
  const auto neededBits = nativeFrameBits(readPixelFormat(top, /*isFloat=*/false));
  if (header.info.frames > 1 || 8 * qint64{pixels->length} < neededBits) giveUp();
  return header;
}

}  // namespace

std::optional<ImageHeader> skim(QIODevice& file) {
  try {
    return skimOrGiveUp(file);
  } catch (const Refusal&) {
    return {};
  }
}

}  // namespace radask::dicom
