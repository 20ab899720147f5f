#pragma once

#include <vector>

#include <QSettings>

#include "app/imaging/window_presets.h"
#include "inference/engine/runtime.h"

namespace radask::ui {

/// What the window remembers between runs, in the workspace's desktop.ini.
class Preferences {
 public:
  explicit Preferences(const QString& workspaceFolder);

  [[nodiscard]] QByteArray geometry() const { return file_.value("geometry").toByteArray(); }
  void setGeometry(const QByteArray& geometry) { file_.setValue("geometry", geometry); }

  /// Of the Read page.
  [[nodiscard]] QByteArray columns() const { return file_.value("columns").toByteArray(); }
  void setColumns(const QByteArray& columns) { file_.setValue("columns", columns); }

  [[nodiscard]] bool studiesShown() const { return file_.value("studiesShown", true).toBool(); }
  void setStudiesShown(bool shown) { file_.setValue("studiesShown", shown); }

  /// The latest first.
  [[nodiscard]] QList<qint64> recentSeries() const;
  void setRecentSeries(const QList<qint64>& ids);

  /// What `given` leaves open is as the user has set it.
  [[nodiscard]] Runtime runtime(Runtime given = {}) const;
  void setRuntime(const Runtime& runtime);

  [[nodiscard]] bool namesHidden() const { return file_.value("namesHidden").toBool(); }
  void setNamesHidden(bool hidden) { file_.setValue("namesHidden", hidden); }

  [[nodiscard]] bool similarCasesShown() const { return file_.value("similarCasesShown", true).toBool(); }
  void setSimilarCasesShown(bool shown) { file_.setValue("similarCasesShown", shown); }

  /// Empty until the user has given a name.
  [[nodiscard]] QString reviewer() const { return file_.value("reviewer").toString(); }
  void setReviewer(const QString& name) { file_.setValue("reviewer", name); }

  /// The usual CT windows until the user has edited them.
  [[nodiscard]] std::vector<WindowPreset> presets();
  void setPresets(const std::vector<WindowPreset>& presets);

 private:
  QSettings file_;
};

}  // namespace radask::ui
