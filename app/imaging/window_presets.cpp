#include "app/imaging/window_presets.h"

#include <cmath>

#include <QStringList>

#include "app/format.h"
#include "inference/error.h"

namespace radask {
namespace {

QString spelling(const QString& name) { return name.toLower().remove(' ').remove('-').remove('_'); }

std::optional<double> number(QString text) {
  bool valid = false;
  const double value = text.replace(u'−', u'-').toDouble(&valid);
  return valid && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace

const std::vector<WindowPreset>& windowPresets() {
  static const std::vector<WindowPreset> presets{
      {"Soft tissue", {400, 40}}, {"Lung", {1500, -600}}, {"Brain", {80, 40}}, {"Bone", {2000, 350}}};
  return presets;
}

Window parseWindow(const QString& text) {
  QStringList names;
  for (const auto& [name, window] : windowPresets()) {
    if (spelling(name) == spelling(text)) return window;
    names << name.toLower().replace(' ', '-');
  }
  const auto width = number(text.section('/', 0, 0));
  const auto level = number(text.section('/', 1));
  if (width > 0 && level) return {.width = *width, .level = *level};
  throw Error("\"{}\" is not a window. Give WIDTH/LEVEL with a width above 0, such as 400/40, or one of: {}.",
              text, names.join(", "));
}

}  // namespace radask
