#include "app/pacs/network/contexts.h"

#include <algorithm>
#include <array>
#include <span>

#include <dcmtk/dcmdata/dcuid.h>
#include <dcmtk/dcmdata/dcxfer.h>

namespace radask::pacs {
namespace {

const std::vector uncompressed{UID_LittleEndianExplicitTransferSyntax,
                               UID_LittleEndianImplicitTransferSyntax};

constexpr std::array compressed{UID_JPEGProcess14SV1TransferSyntax, UID_JPEG2000LosslessOnlyTransferSyntax,
                                UID_JPEGLSLosslessTransferSyntax,   UID_RLELosslessTransferSyntax,
                                UID_JPEGProcess1TransferSyntax,     UID_JPEGProcess2_4TransferSyntax,
                                UID_JPEG2000TransferSyntax};

constexpr std::array usualImages{UID_CTImageStorage,
                                 UID_MRImageStorage,
                                 UID_ComputedRadiographyImageStorage,
                                 UID_DigitalXRayImageStorageForPresentation,
                                 UID_DigitalMammographyXRayImageStorageForPresentation,
                                 UID_UltrasoundImageStorage,
                                 UID_UltrasoundMultiframeImageStorage,
                                 UID_XRayAngiographicImageStorage,
                                 UID_PositronEmissionTomographyImageStorage,
                                 UID_SecondaryCaptureImageStorage};

constexpr std::array otherObjects{
    UID_EnhancedCTImageStorage, UID_LegacyConvertedEnhancedCTImageStorage, UID_EnhancedMRImageStorage,
    UID_EnhancedMRColorImageStorage, UID_LegacyConvertedEnhancedMRImageStorage, UID_EnhancedPETImageStorage,
    UID_LegacyConvertedEnhancedPETImageStorage, UID_NuclearMedicineImageStorage,
    UID_DigitalXRayImageStorageForProcessing, UID_DigitalMammographyXRayImageStorageForProcessing,
    UID_BreastTomosynthesisImageStorage, UID_BreastProjectionXRayImageStorageForPresentation,
    UID_DigitalIntraOralXRayImageStorageForPresentation, UID_XRayRadiofluoroscopicImageStorage,
    UID_EnhancedXAImageStorage, UID_EnhancedXRFImageStorage, UID_XRay3DAngiographicImageStorage,
    UID_EnhancedUSVolumeStorage, UID_MultiframeGrayscaleByteSecondaryCaptureImageStorage,
    UID_MultiframeGrayscaleWordSecondaryCaptureImageStorage,
    UID_MultiframeTrueColorSecondaryCaptureImageStorage, UID_VLEndoscopicImageStorage,
    UID_VLPhotographicImageStorage, UID_OphthalmicPhotography8BitImageStorage,
    UID_OphthalmicTomographyImageStorage, UID_RTImageStorage, UID_RTDoseStorage, UID_SegmentationStorage,
    UID_ParametricMapStorage,
    // These hold no picture, but a server that cannot send them reports the study as failed.
    UID_BasicTextSRStorage, UID_EnhancedSRStorage, UID_ComprehensiveSRStorage, UID_Comprehensive3DSRStorage,
    UID_XRayRadiationDoseSRStorage, UID_RadiopharmaceuticalRadiationDoseSRStorage,
    UID_MammographyCADSRStorage, UID_KeyObjectSelectionDocumentStorage,
    UID_GrayscaleSoftcopyPresentationStateStorage, UID_ColorSoftcopyPresentationStateStorage,
    UID_EncapsulatedPDFStorage, UID_RawDataStorage, UID_SpatialRegistrationStorage, UID_MRSpectroscopyStorage,
    UID_RTStructureSetStorage, UID_RTPlanStorage, UID_TwelveLeadECGWaveformStorage};

constexpr std::size_t requestContexts = 2;
static_assert(requestContexts + usualImages.size() * (1 + compressed.size()) + otherObjects.size() <= 128);

}  // namespace

Context requestContext(const char* sopClass) { return {sopClass, uncompressed}; }

std::vector<Context> storageContexts() {
  std::vector<Context> contexts;
  const auto offer = [&](const auto& sopClasses, const std::vector<const char*>& syntaxes) {
    for (const auto* sopClass : sopClasses) contexts.push_back({sopClass, syntaxes, ASC_SC_ROLE_SCP});
  };
  // Uncompressed comes first, so that a server which takes the first that fits never compresses with loss.
  offer(usualImages, uncompressed);
  offer(otherObjects, uncompressed);
  for (const auto* syntax : compressed) offer(usualImages, {syntax});
  return contexts;
}

void acceptStorage(T_ASC_Parameters& parameters) {
  for (int place = 0; place < ASC_countPresentationContexts(&parameters); ++place) {
    T_ASC_PresentationContext context{};
    ASC_getPresentationContext(&parameters, place, &context);
    const char* chosen = nullptr;
    for (const auto& uid : std::span(context.proposedTransferSyntaxes, context.transferSyntaxCount)) {
      const DcmXfer syntax(uid);
      const bool isBetter = chosen == nullptr || (DcmXfer(chosen).isPixelDataLossyCompressed() &&
                                                  !syntax.isPixelDataLossyCompressed());
      if (syntax.isValid() && isBetter) chosen = uid;
    }
    // Vendors have storage classes of their own, so no class is refused. Only C-STORE and C-ECHO are served.
    if (chosen == nullptr) {
      ASC_refusePresentationContext(&parameters, context.presentationContextID,
                                    ASC_P_TRANSFERSYNTAXESNOTSUPPORTED);
    } else {
      ASC_acceptPresentationContext(&parameters, context.presentationContextID, chosen, context.proposedRole);
    }
  }
}

}  // namespace radask::pacs
