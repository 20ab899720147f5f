#pragma once

#include <map>

#include <QHash>

#include "app/enum_names.h"
#include "app/imaging/rendering.h"
#include "app/privacy/privacy_store.h"

namespace radask {

/// Why a picture may have text burned into it.
enum class TextRisk { Flagged, Ultrasound, Capture, PlainFile, MaskedElsewhere, FileGone };
inline constexpr EnumNames<TextRisk, 6> textRiskNames{
    {"its header says that it has burned-in text", "it is an ultrasound image",
     "it is a screen capture, scan or photograph", "it is a plain picture file",
     "text was masked in a picture of its file", "its file is gone or has changed"}};

struct ScreenedPicture {
  PictureName name;
  QString hash;
  std::optional<TextRisk> risk;
  std::optional<Masks> masks;  // once the user has looked

  [[nodiscard]] bool isHeld() const { return risk && !masks; }
  /// What commands call it.
  [[nodiscard]] QString id() const { return hash.left(12); }
};

/// Holds back pictures that may show a name, until the user has looked at them.
class Screening {
 public:
  explicit Screening(Workspace& workspace) : store_(workspace) {}

  [[nodiscard]] ScreenedPicture screen(const PictureName& name, const QString& pictureHash);

  /// The user has looked, and these masks, if any, cover all text. Throws if one misses the picture.
  void release(const PictureName& name, const Picture& picture, const Masks& masks);

 private:
  [[nodiscard]] std::optional<TextRisk> riskIn(const PictureName& name);
  [[nodiscard]] bool cameInABundle(const PictureName& name);

  PrivacyStore store_;
  QHash<QString, std::optional<TextRisk>> risks_;                  // by path and hash of the file
  std::map<QString, std::map<QString, QString>> bundleChecksums_;  // by folder
};

Picture masked(Picture picture, const Masks& masks);

}  // namespace radask
