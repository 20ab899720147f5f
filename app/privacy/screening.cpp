#include "app/privacy/screening.h"

#include <QDir>

#include "app/asking/answer_log.h"
#include "app/datasets/bundle_folder.h"
#include "app/imaging/image_file.h"
#include "inference/error.h"

namespace radask {
namespace {

/// A header's "no burned-in annotation" is not believed of these kinds, since devices write it by default.
std::optional<TextRisk> riskInHeader(const ImageFile& file) {
  QHash<QString, QString> header;
  for (const Tag& tag : file.tags()) {
    if (tag.depth == 0) header[tag.name] = tag.value.trimmed().toUpper();
  }
  const auto sopClass = header["SOPClassUID"];  // with its name
  const auto modality = header["Modality"];
  if (header["BurnedInAnnotation"].startsWith('Y')) return TextRisk::Flagged;
  if (modality.endsWith("US") || sopClass.contains("ULTRASOUND")) return TextRisk::Ultrasound;
  static const QStringList photographed{"OT", "SC", "DOC", "XC", "ES", "GM", "SM", "OP", "HC"};
  const bool isCapture = sopClass.contains("SECONDARYCAPTURE") || !header["ConversionType"].isEmpty() ||
                         header["ImageType"].contains("SCREEN") || photographed.contains(modality);
  return isCapture ? std::optional(TextRisk::Capture) : std::nullopt;
}

QRect pixelsUnder(const QRectF& mask, const Picture& picture) {
  return (mask & QRectF(0, 0, picture.width, picture.height)).toAlignedRect();
}

}  // namespace

ScreenedPicture Screening::screen(const PictureName& name, const QString& pictureHash) {
  const auto file = name.fileHash + name.path;
  if (!risks_.contains(file)) risks_[file] = riskIn(name);
  auto risk = risks_[file];
  // The masks may have been drawn on another file with the same pixels.
  auto masks = store_.masksOf(pictureHash);
  if (!risk && ((masks && !masks->empty()) || store_.hasMaskedPicture(name.fileHash)))
    risk = TextRisk::MaskedElsewhere;
  return {name, pictureHash, risk, std::move(masks)};
}

std::optional<TextRisk> Screening::riskIn(const PictureName& name) {
  try {
    const auto file = openUnchanged(name);
    if (file->info().isDicom) return riskInHeader(*file);
    return cameInABundle(name) ? std::nullopt : std::optional(TextRisk::PlainFile);
  } catch (const Error&) {
    return TextRisk::FileGone;
  }
}

/// Its sender has screened it.
bool Screening::cameInABundle(const PictureName& name) {
  const auto folder = name.path.section('/', 0, -3);
  if (!bundleChecksums_.contains(folder))
    bundleChecksums_[folder] = bundle::isBundle(folder) ? bundle::listedFiles(folder) : bundle::Checksums();
  return bundleChecksums_[folder][name.path.section('/', -2)] == name.fileHash;
}

void Screening::release(const PictureName& name, const Picture& picture, const Masks& masks) {
  for (const QRectF& mask : masks) {
    if (pixelsUnder(mask, picture).isEmpty())
      throw Error("A mask lies outside the picture, which has {}×{} pixels.", picture.width, picture.height);
  }
  store_.release(AnswerLog::hashOf(picture), name.fileHash, masks, AnswerLog::hashOf(masked(picture, masks)));
}

Picture masked(Picture picture, const Masks& masks) {
  cv::Mat pixels(picture.height, picture.width, CV_8UC(picture.channels), picture.pixels.data());
  for (const QRectF& mask : masks) {
    const QRect area = pixelsUnder(mask, picture);
    pixels(cv::Rect(area.x(), area.y(), area.width(), area.height())).setTo(0);
  }
  return picture;
}

}  // namespace radask
