#include "ui/preferences.h"

namespace radask::ui {

Preferences::Preferences(const QString& workspaceFolder)
    : file_(workspaceFolder + "/desktop.ini", QSettings::IniFormat) {}

std::vector<WindowPreset> Preferences::presets() {
  if (!file_.contains("presets/size")) return windowPresets();
  std::vector<WindowPreset> presets;
  const int count = file_.beginReadArray("presets");
  for (int place = 0; place < count; ++place) {
    file_.setArrayIndex(place);
    presets.push_back(
        {file_.value("name").toString(), {file_.value("width").toDouble(), file_.value("level").toDouble()}});
  }
  file_.endArray();
  return presets;
}

void Preferences::setPresets(const std::vector<WindowPreset>& presets) {
  file_.remove("presets");
  file_.beginWriteArray("presets", static_cast<int>(presets.size()));
  for (int place = 0; const auto& [name, window] : presets) {
    file_.setArrayIndex(place++);
    file_.setValue("name", name);
    file_.setValue("width", window.width);
    file_.setValue("level", window.level);
  }
  file_.endArray();
}

}  // namespace radask::ui
