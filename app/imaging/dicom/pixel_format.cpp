#include "app/imaging/dicom/pixel_format.h"

#include "app/imaging/refusal.h"

namespace radask::dicom {
namespace {

Photometric photometricOf(const QByteArray& name, int samples) {
  if (samples == 1) {
    if (name == "MONOCHROME1") return Photometric::Monochrome1;
    if (name == "MONOCHROME2" || name.isEmpty()) return Photometric::Monochrome2;
    if (name == "PALETTE COLOR") return Photometric::Palette;
  } else if (samples == 3) {
    // RCT and ICT are transforms inside JPEG 2000, which its decoder undoes.
    if (name == "RGB" || name == "YBR_RCT" || name == "YBR_ICT") return Photometric::Rgb;
    if (name.startsWith("YBR_FULL")) return Photometric::YbrFull;
    if (name.startsWith("YBR_PARTIAL")) return Photometric::YbrPartial;
  }
  refuseUnsupported(
      fmt::format("the colour model \"{}\" with {} samples a pixel", name.toStdString(), samples));
}

}  // namespace

PixelFormat readPixelFormat(Attributes top, bool isFloat) {
  const auto photometric = top.text(DCM_PhotometricInterpretation);
  PixelFormat format{.size = {top.integer(DCM_Columns).value_or(0), top.integer(DCM_Rows).value_or(0)},
                     .samples = top.integer(DCM_SamplesPerPixel).value_or(1),
                     .bitsAllocated = top.integer(DCM_BitsAllocated).value_or(0),
                     .isSigned = top.integer(DCM_PixelRepresentation) == 1,
                     .isFloat = isFloat,
                     .planar = top.integer(DCM_PlanarConfiguration) == 1,
                     .halfChroma = photometric.endsWith("_422")};
  format.photometric = photometricOf(photometric, format.samples);

  const int allocated = format.bitsAllocated;
  const bool known = format.isFloat ? format.isGrey() && (allocated == 32 || allocated == 64)
                                    : allocated == 1 || allocated == 8 || allocated == 16 || allocated == 32;
  if (!known) refuseUnsupported(fmt::format("a depth of {} bits", allocated));
  const int stored = top.integer(DCM_BitsStored).value_or(allocated);
  format.bitsStored = stored >= 1 && stored <= allocated ? stored : allocated;
  const int highBit = top.integer(DCM_HighBit).value_or(0);
  if (highBit >= format.bitsStored && highBit < allocated) format.lowBit = highBit + 1 - format.bitsStored;
  return format;
}

}  // namespace radask::dicom
