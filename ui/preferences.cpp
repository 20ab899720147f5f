#include "ui/preferences.h"

#include <algorithm>

#include <QThread>

namespace radask::ui {

Preferences::Preferences(const QString& workspaceFolder)
    : file_(workspaceFolder + "/desktop.ini", QSettings::IniFormat) {}

QList<qint64> Preferences::recentSeries() const {
  QList<qint64> ids;
  for (const auto& id : file_.value("recentSeries").toStringList()) ids << id.toLongLong();
  return ids;
}

void Preferences::setRecentSeries(const QList<qint64>& ids) {
  QStringList texts;
  for (const qint64 id : ids) texts << QString::number(id);
  file_.setValue("recentSeries", texts);
}

Runtime Preferences::runtime(Runtime given) const {
  const auto fillIn = [this]<typename Enum>(Enum& choice, const char* key, const auto& all) {
    for (const Enum each : all) {
      if (choice == Enum::Auto && file_.value(key).toString().toStdString() == nameOf(each)) choice = each;
    }
  };
  fillIn(given.device, "device", devices);
  if (given.device != Device::Cuda || file_.value("precision") != "int8")  // which only the CPU has
    fillIn(given.precision, "precision", precisions);
  if (given.threads == 0)
    given.threads = std::clamp(file_.value("threads").toInt(), 0, QThread::idealThreadCount());
  return given;
}

void Preferences::setRuntime(const Runtime& runtime) {
  file_.setValue("device", QString::fromUtf8(nameOf(runtime.device)));
  file_.setValue("precision", QString::fromUtf8(nameOf(runtime.precision)));
  file_.setValue("threads", runtime.threads);
}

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
