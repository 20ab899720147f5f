#include "app/export/bundle/picture_writer.h"

#include <QUuid>

#include "app/asking/answer_log.h"
#include "app/asking/picture_files.h"
#include "app/export/dicom/deidentified_copy.h"
#include "app/export/dicom/secondary_capture.h"
#include "app/imaging/image_file.h"
#include "app/imaging/refusal.h"
#include "app/privacy/deidentifier.h"
#include "app/review/case_making.h"
#include "app/worded.h"

namespace radask::bundle {

PictureWriter::PictureWriter(Workspace& workspace, const QDir& folder, const BundleOptions& options,
                             const Deidentifier& deidentifier, BundleSummary& summary)
    : workspace_(workspace),
      folder_(folder),
      options_(options),
      deidentifier_(deidentifier),
      summary_(summary),
      figures_(workspace, options.settings),
      batch_(QUuid::createUuid().toString()) {}

CaseFiles PictureWriter::write(const Case& original, const ScreenedPicture& screened, Case& shared) {
  shared.pictureHash.clear();
  if (screened.isHeld()) return {};
  if (&screened != loaded_) load(original, screened);
  const PictureName& source = original.picture;
  const auto name =
      deidentifier_.pseudonyms().letters(worded("{} {} {}", screened.hash, source.frame, source.path));
  shared.picture.path = "pictures/" + name + ".png";
  shared.pictureHash = maskedHash_;
  if (!folder_.exists(shared.picture.path)) {
    writePng(pathOf(shared.picture.path), masked_);
    ++summary_.pictures;
  }

  CaseFiles files;
  // Of a file that may have burned-in text, the user has seen one frame under one window. Only that leaves.
  if (options_.withDicom && !screened.risk) files.dicom = copyOf(source, shared.patient);
  const bool isAnswered = !original.candidates.empty() && original.withheld.isEmpty();
  if (!isAnswered || !(options_.withOverlays || options_.withCaptures)) return files;
  const auto map = figures_.mapOf(original, asSeen_);
  if (!map) ++summary_.withoutModel;
  if (map && options_.withOverlays) {
    files.overlay = worded("overlays/case-{}.png", shared.id);
    writePng(pathOf(files.overlay), withOverlay(masked_, map->heat));
    ++summary_.overlays;
  }
  if (options_.withCaptures) {
    files.capture = worded("captures/case-{}.dcm", shared.id);
    writeCapture({.subject = shared, .picture = masked_, .map = map, .view = {.letters = lettersOf(source)}},
                 source, deidentifier_.pseudonyms(), batch_, pathOf(files.capture));
    ++summary_.dicomFiles;
  }
  return files;
}

void PictureWriter::load(const Case& original, const ScreenedPicture& screened) {
  asSeen_ = keptPicture(workspace_, original).render().picture;
  masked_ = masked(asSeen_, screened.masks.value_or(Masks()));
  maskedHash_ = AnswerLog::hashOf(masked_);
  loaded_ = &screened;
}

QString PictureWriter::copyOf(const PictureName& source, const QString& patient) {
  if (!source.reformat.isEmpty()) return {};
  if (copies_.contains(source.fileHash)) return copies_[source.fileHash];
  auto& file = copies_[source.fileHash];
  if (!ImageFile::readHeader(source.path).info.isDicom) return file;
  const auto name = deidentifier_.pseudonyms().letters(source.fileHash);
  try {
    writeDeidentifiedCopy(source.path, pathOf("dicom/" + name + ".dcm"),
                          patient.isEmpty() ? name.toUpper() : patient, deidentifier_);
    file = "dicom/" + name + ".dcm";
    ++summary_.dicomFiles;
  } catch (const Refusal&) {
    ++summary_.uncopied;
  }
  return file;
}

QString PictureWriter::pathOf(const QString& file) const {
  folder_.mkdir(file.section('/', 0, 0));
  return folder_.filePath(file);
}

}  // namespace radask::bundle
