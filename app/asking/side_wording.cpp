#include "app/asking/side_wording.h"

#include <QRegularExpression>

namespace radask {
namespace {

QRegularExpressionMatch findBareSide(const QString& label) {
  static const QRegularExpression pattern(
      R"((?<!patient's |image |image's |\bto |\band |\bor )\b(?<height>(?:upper|lower|top|bottom) )?)"
      R"((?<side>left|right)(?:[ -]sided?| corner| and (?<after>top|bottom))?)"
      R"((?=\s*$|\s*[,.;]| of (?!(?:the )?(?:image|picture))))",
      QRegularExpression::CaseInsensitiveOption);
  return pattern.match(label);
}

QString opposite(const QString& side) { return side == "left" ? "right" : "left"; }

}  // namespace

bool hasBareSide(const QString& label) { return findBareSide(label).hasMatch(); }

QString wordAnswer(const KnownAnswer& answer, SideLayout layout) {
  auto label = QString::fromStdString(answer.label);
  const auto match = findBareSide(label);
  if (!match.hasMatch()) return label;
  if (answer.sides == Sides::Unstated) return label + " (may be the patient's or the image's side)";

  const auto height =
      (match.hasCaptured("after") ? match.captured("after") + ' ' : match.captured("height")).toLower();
  const auto side = match.captured("side").toLower();
  const auto saying = [&](const QString& words) {
    return label.replace(match.capturedStart(), match.capturedLength(), words);
  };
  const bool facing = layout == SideLayout::Facing;
  if (answer.sides == Sides::Patient) {
    return saying("patient's " + height + side) + (facing ? " (image " + opposite(side) + ')' : QString());
  }
  // The image's top is the patient's front in an axial slice, so height stays with the image.
  if (facing) return saying("patient's " + opposite(side)) + " (image " + height + side + ')';
  return saying("image " + height + side);
}

bool asksAboutPatientSide(const QString& question) {
  static const QRegularExpression pattern(
      R"(\b(left|right)\b(?!( side| corner)? of (the |this )?(image|picture)))",
      QRegularExpression::CaseInsensitiveOption);
  return pattern.match(question).hasMatch();
}

}  // namespace radask
