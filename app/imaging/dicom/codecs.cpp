#include "app/imaging/dicom/codecs.h"

#include <memory>
#include <mutex>

#include <dcmtk/dcmdata/dcdatset.h>
#include <dcmtk/dcmdata/dcpixel.h>
#include <dcmtk/dcmdata/dcpixseq.h>
#include <dcmtk/dcmdata/dcpxitem.h>
#include <dcmtk/dcmdata/dcrledrg.h>
#include <dcmtk/dcmjpeg/djdecode.h>
#include <dcmtk/dcmjpls/djdecode.h>

#include <QBuffer>

#include "app/imaging/dicom/jpeg2000.h"
#include "app/imaging/dicom/native_pixels.h"
#include "app/imaging/raster/raster_header.h"
#include "app/imaging/refusal.h"

namespace radask::dicom {
namespace {

void registerCodecs() {
  // Colour is left as coded, so that it is converted once, in one place, for every transfer syntax.
  DJDecoderRegistration::registerCodecs(EDC_never, EUC_never, EPC_colorByPixel);
  DJLSDecoderRegistration::registerCodecs(EJLSUC_never, EJLSPC_colorByPixel);
  DcmRLEDecoderRegistration::registerCodecs();
}

/// Wraps the stream in a data set of its own. DCMTK then needs no lock on the file, keeps no fragment
/// in memory, and sees a header that agrees with the stream.
cv::Mat decodeWithDcmtk(E_TransferSyntax syntax, const QByteArray& stream, const PixelFormat& format,
                        int bits) {
  static std::once_flag registered;
  std::call_once(registered, registerCodecs);

  const int depth = bits <= 8 ? CV_8U : bits <= 16 ? CV_16U : CV_32S;
  DcmDataset dataset;
  dataset.putAndInsertUint16(DCM_Rows, format.size.height);
  dataset.putAndInsertUint16(DCM_Columns, format.size.width);
  dataset.putAndInsertUint16(DCM_SamplesPerPixel, format.samples);
  dataset.putAndInsertUint16(DCM_BitsAllocated, 8 * CV_ELEM_SIZE1(depth));
  dataset.putAndInsertUint16(DCM_BitsStored, bits);
  dataset.putAndInsertUint16(DCM_HighBit, bits - 1);
  dataset.putAndInsertUint16(DCM_PixelRepresentation, 0);
  dataset.putAndInsertUint16(DCM_PlanarConfiguration, 0);
  dataset.putAndInsertString(DCM_PhotometricInterpretation, format.samples == 1 ? "MONOCHROME2" : "RGB");

  auto fragments = std::make_unique<DcmPixelSequence>(DCM_PixelSequenceTag);
  auto fragment = std::make_unique<DcmPixelItem>(DCM_PixelItemTag);
  fragment->putUint8Array(reinterpret_cast<const Uint8*>(stream.constData()), stream.size());
  fragments->insert(new DcmPixelItem(DCM_PixelItemTag));  // an empty offset table
  fragments->insert(fragment.release());
  DcmPixelData pixelData(DCM_PixelData);
  pixelData.putOriginalRepresentation(syntax, nullptr, fragments.release());

  const int count = format.size.area() * format.samples;
  const cv::Mat samples = cv::Mat::zeros(1, count + count % 2, depth);  // DCMTK wants an even length
  Uint32 firstFragment = 0;
  OFString colorModel;
  const auto status = pixelData.getUncompressedFrame(&dataset, 0, firstFragment, samples.data,
                                                     samples.total() * samples.elemSize(), colorModel);
  if (status.bad()) refuseDamaged(fmt::format("its pixels cannot be decoded: {}", status.text()));
  return samples.colRange(0, count).reshape(format.samples, format.size.height);
}

/// The stream says best which process made it: transfer syntaxes are often mislabelled.
E_TransferSyntax syntaxOfProcess(int marker) {
  switch (marker) {
    case 0xC0:
    case 0xC1:
      return EXS_JPEGProcess2_4;
    case 0xC2:
      return EXS_JPEGProcess10_12;
    case 0xC3:
      return EXS_JPEGProcess14;
    case 0xF7:
      return EXS_JPEGLSLossy;
    default:
      refuseUnsupported("hierarchical or arithmetic JPEG");
  }
}

cv::Mat decodeJpeg(const QByteArray& stream, const PixelFormat& format) {
  QBuffer buffer;
  buffer.setData(stream);
  buffer.open(QBuffer::ReadOnly);
  const auto header = raster::readJpegHeader(buffer);
  if (header.rows != format.size.height || header.columns != format.size.width ||
      header.channels != format.samples || header.bits < 2 || header.bits > 16) {
    refuseDamaged("its header and its JPEG stream disagree on the size");
  }
  return decodeWithDcmtk(syntaxOfProcess(header.jpegProcess), stream, format, header.bits);
}

}  // namespace

Codec codecOf(E_TransferSyntax syntax) {
  switch (syntax) {
    case EXS_EncapsulatedUncompressedLittleEndianExplicit:
      return Codec::Uncompressed;
    case EXS_RLELossless:
      return Codec::Rle;
    case EXS_JPEGLSLossless:
    case EXS_JPEGLSLossy:
      return Codec::Jpeg;
    case EXS_JPEG2000LosslessOnly:
    case EXS_JPEG2000:
    case EXS_HighThroughputJPEG2000LosslessOnly:
    case EXS_HighThroughputJPEG2000withRPCLOptionsLosslessOnly:
    case EXS_HighThroughputJPEG2000:
      return Codec::Jpeg2000;
    default:
      if (DcmXfer(syntax).getJPEGProcess8Bit() != 0) return Codec::Jpeg;
      refuseUnsupported(fmt::format("the transfer syntax \"{}\"", DcmXfer(syntax).getXferName()));
  }
}

bool startsCodestream(QByteArrayView fragment) {
  return fragment.startsWith("\xFF\xD8\xFF") || looksLikeJpeg2000(fragment);
}

Samples decompress(Codec codec, QByteArray stream, const PixelFormat& format) {
  if (codec == Codec::Jpeg2000) return decodeJpeg2000(stream, format);
  if (codec == Codec::Jpeg) return {decodeJpeg(stream, format)};
  if (codec == Codec::Rle) {
    if (format.bitsAllocated == 1) refuseUnsupported("RLE compression of 1-bit pixels");
    return {decodeWithDcmtk(EXS_RLELossless, stream, format, format.bitsAllocated)};
  }
  if (8 * stream.size() < nativeFrameBits(format)) refuseDamaged("its pixel data is cut short");
  return {unpackNative(cv::Mat(1, static_cast<int>(stream.size()), CV_8U, stream.data()), 0, format)};
}

}  // namespace radask::dicom
