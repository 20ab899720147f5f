#include "app/export/dicom/deidentified_copy.h"

#include <dcmtk/config/osconfig.h>
#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcpixel.h>

#include "app/export/dicom/basic_profile.h"
#include "app/export/dicom/dicom_writing.h"
#include "app/imaging/dicom/color.h"
#include "app/imaging/dicom/pixel_data.h"
#include "app/imaging/dicom/stored_values.h"
#include "app/imaging/refusal.h"

namespace radask {
namespace {

using namespace dicom;

/// Names also hide in a JPEG's comments, in a sample's unused bits and behind the last frame. Decoded values
/// have room for none of these.
std::unique_ptr<DcmElement> takeDecodedPixels(DcmDataset& dataset) {
  const Attributes top(&dataset);
  const int frames = std::max(1, top.integer(DCM_NumberOfFrames).value_or(1));
  const PixelData pixels(dataset, frames);
  const auto& format = pixels.format();
  if (format.bitsAllocated != 8 && format.bitsAllocated != 16) {
    if (DcmXfer(dataset.getOriginalXfer()).usesEncapsulatedFormat() ||
        DcmXfer(dataset.getOriginalXfer()).isBigEndian())
      refuseUnsupported("such samples in this transfer syntax");
    return std::unique_ptr<DcmElement>(dataset.remove(findPixelData(top)));
  }

  const bool isColor = format.samples == 3;
  const bool isWide = format.bitsAllocated == 16 && !isColor;
  const int type = isColor  ? CV_8UC3
                   : isWide ? (format.isSigned ? CV_16S : CV_16U)
                            : (format.isSigned ? CV_8S : CV_8U);
  const auto frameBytes = std::int64_t{format.size.area()} * CV_ELEM_SIZE(type);
  if (frameBytes * frames > std::numeric_limits<int>::max()) refuseUnsupported("over 2 GiB of pixels");
  auto element = std::make_unique<DcmPixelData>(DCM_PixelData);
  Uint16* words = nullptr;
  element->createUint16Array(static_cast<Uint32>((frameBytes * frames + 1) / 2), words);
  for (int index = 0; index < frames; ++index) {
    auto decoded = format;
    const auto samples = pixels.fetch(index)();
    if (samples.madeRgb && isColor) decoded.photometric = Photometric::Rgb;
    const auto stored = storedValues(samples.bits, decoded);
    (isColor ? toRgb(stored, decoded, top) : stored)
        .convertTo(cv::Mat(format.size, type, reinterpret_cast<char*>(words) + index * frameBytes), type);
  }

  const int bitsStored = isColor ? 8 : format.bitsStored;
  put(dataset, DCM_BitsStored, QString::number(bitsStored));
  put(dataset, DCM_HighBit, QString::number(bitsStored - 1));
  if (isColor) {
    put(dataset, DCM_PhotometricInterpretation, "RGB");
    put(dataset, DCM_PlanarConfiguration, "0");
    put(dataset, DCM_BitsAllocated, "8");
    put(dataset, DCM_PixelRepresentation, "0");
  }
  return element;
}

}  // namespace

void writeDeidentifiedCopy(const QString& source, const QString& target, const QString& pseudonym,
                           const Deidentifier& deidentifier) {
  const auto file = loadFile(source);
  auto& dataset = *file->getDataset();
  auto pixels = takeDecodedPixels(dataset);
  applyBasicProfile(dataset, deidentifier);
  dataset.insert(pixels.release(), /*replaceOld=*/OFTrue);
  markAsDeidentified(dataset, pseudonym);
  // DCMTK would make one of the host's id and the time.
  if (!Attributes(&dataset).has(DCM_SOPInstanceUID)) put(dataset, DCM_SOPInstanceUID, randomUid());
  saveFile(dataset, target);
}

}  // namespace radask
