#include "tests/app/imaging/synthetic_dicom.h"

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcfilefo.h>
#include <dcmtk/dcmdata/dcpath.h>
#include <dcmtk/dcmdata/dcpixel.h>
#include <dcmtk/dcmdata/dcpixseq.h>
#include <dcmtk/dcmdata/dcpxitem.h>
#include <dcmtk/dcmdata/dcrleerg.h>
#include <dcmtk/dcmjpeg/djencode.h>
#include <dcmtk/dcmjpls/djencode.h>

#include "app/imaging/dicom/toolkit.h"

namespace radask::test {
namespace {

void require(const OFCondition& status) {
  if (status.bad()) throw std::runtime_error(status.text());
}

void putSamples(DcmDataset& dataset, const std::vector<int>& samples, int bits) {
  std::vector<Uint16> words((samples.size() * bits + 15) / 16);
  const int step = std::min(bits, 16);
  for (std::size_t bit = 0; bit < samples.size() * bits; bit += step) {
    words[bit / 16] |= (samples[bit / bits] >> bit % bits & ((1 << step) - 1)) << bit % 16;
  }
  require(dataset.putAndInsertUint16Array(DCM_PixelData, words.data(), words.size()));
}

void putFragments(DcmDataset& dataset, const QList<QByteArray>& fragments, E_TransferSyntax syntax) {
  auto* sequence = new DcmPixelSequence(DCM_PixelSequenceTag);
  for (const auto& fragment : fragments) {
    auto* item = new DcmPixelItem(DCM_PixelItemTag);
    item->putUint8Array(reinterpret_cast<const Uint8*>(fragment.constData()), fragment.size());
    sequence->insert(item);
  }
  auto* pixels = new DcmPixelData(DCM_PixelData);
  pixels->putOriginalRepresentation(syntax, nullptr, sequence);
  require(dataset.insert(pixels, OFTrue));
}

}  // namespace

QString SyntheticDicom::write(const QString& path) const {
  dicom::configureToolkit();
  DcmRLEEncoderRegistration::registerCodecs();
  DJEncoderRegistration::registerCodecs();
  DJLSEncoderRegistration::registerCodecs();

  const int bits = attributes.value("BitsAllocated", "16").toInt();
  const int stored = attributes.value("BitsStored", QByteArray::number(bits)).toInt();
  const auto pixels = std::ssize(samples) / attributes.value("SamplesPerPixel", "1").toInt();
  Attributes all{{"SOPClassUID", "1.2.840.10008.5.1.4.1.1.7"}, {"SOPInstanceUID", "1.2.3"}};
  if (!samples.empty()) {
    all.insert({{"Rows", "1"},
                {"Columns", QByteArray::number(pixels)},
                {"SamplesPerPixel", "1"},
                {"PhotometricInterpretation", "MONOCHROME2"},
                {"BitsAllocated", "16"},
                {"BitsStored", QByteArray::number(stored)},
                {"HighBit", QByteArray::number(stored - 1)},
                {"PixelRepresentation", "0"}});
  }
  all.insert(attributes);

  DcmFileFormat file;
  auto& dataset = *file.getDataset();
  for (const auto& [name, value] : all.asKeyValueRange()) {
    require(
        DcmPathProcessor().applyPathWithValue(&dataset, (name + '=' + value.replace('|', '\\')).constData()));
  }
  const auto transferSyntax = DcmXfer(syntax.constData()).getXfer();
  if (!fragments.empty()) {
    putFragments(dataset, fragments, transferSyntax);
  } else if (!samples.empty()) {
    putSamples(dataset, samples, bits);
    require(dataset.chooseRepresentation(transferSyntax, nullptr));
  }
  require(file.saveFile(qPrintable(path), transferSyntax, EET_UndefinedLength, EGL_withoutGL, EPD_noChange, 0,
                        0, withPreamble ? EWM_createNewMeta : EWM_dataset));
  return path;
}

SyntheticDicom ctSlice(double z, const Attributes& changes) {
  SyntheticDicom slice{{{"Modality", "CT"},
                        {"PatientID", "P1"},
                        {"PatientName", "Doe^Jane"},
                        {"StudyInstanceUID", "1.1"},
                        {"SeriesInstanceUID", "1.1.1"},
                        {"Rows", "2"},
                        {"Columns", "2"},
                        {"PixelSpacing", "1|1"},
                        {"ImageOrientationPatient", "1|0|0|0|1|0"},
                        {"ImagePositionPatient", "0|0|" + QByteArray::number(z)}}};
  slice.attributes.insert(changes);
  return slice;
}

}  // namespace radask::test
