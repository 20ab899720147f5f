#pragma once

#include <vector>

#include <QDialog>

#include "app/imaging/window_presets.h"

class QDoubleSpinBox;
class QLineEdit;

namespace radask::ui {

/// Edits the windows on the keys 1 to 9.
class PresetDialog : public QDialog {
  Q_OBJECT

 public:
  PresetDialog(const std::vector<WindowPreset>& presets, QWidget* parent);

  /// The rows that have a name.
  [[nodiscard]] std::vector<WindowPreset> presets() const;

 private:
  struct Row {
    QLineEdit* name;
    QDoubleSpinBox* width;
    QDoubleSpinBox* level;
  };

  void fill(const std::vector<WindowPreset>& presets);

  std::vector<Row> rows_;
};

}  // namespace radask::ui
