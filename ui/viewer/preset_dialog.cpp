#include "ui/viewer/preset_dialog.h"

#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace radask::ui {
namespace {

constexpr int digitKeys = 9;
constexpr double largestValue = 999'999;

QDoubleSpinBox* numberBox(double lowest) {
  auto* box = new QDoubleSpinBox;
  box->setDecimals(1);
  box->setRange(lowest, largestValue);
  return box;
}

}  // namespace

PresetDialog::PresetDialog(const std::vector<WindowPreset>& presets, QWidget* parent) : QDialog(parent) {
  setWindowTitle(tr("Window presets"));
  auto* grid = new QGridLayout(this);
  for (const QString& heading : {tr("Key"), tr("Name"), tr("Width"), tr("Level")}) {
    grid->addWidget(new QLabel(heading), 0, grid->count());
  }
  for (int key = 1; key <= digitKeys; ++key) {
    const Row& row = rows_.emplace_back(new QLineEdit, numberBox(0.1), numberBox(-largestValue));
    row.name->setPlaceholderText(tr("Unused"));
    grid->addWidget(new QLabel(QString::number(key)), key, 0);
    grid->addWidget(row.name, key, 1);
    grid->addWidget(row.width, key, 2);
    grid->addWidget(row.level, key, 3);
  }
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel |
                                       QDialogButtonBox::RestoreDefaults);
  grid->addWidget(buttons, digitKeys + 1, 0, 1, -1);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this,
          [this] { fill(windowPresets()); });
  fill(presets);
}

void PresetDialog::fill(const std::vector<WindowPreset>& presets) {
  for (std::size_t place = 0; place < rows_.size(); ++place) {
    const WindowPreset preset = place < presets.size() ? presets[place] : WindowPreset{.window = {400, 40}};
    rows_[place].name->setText(preset.name);
    rows_[place].width->setValue(preset.window.width);
    rows_[place].level->setValue(preset.window.level);
  }
}

std::vector<WindowPreset> PresetDialog::presets() const {
  std::vector<WindowPreset> named;
  for (const auto& [name, width, level] : rows_) {
    if (!name->text().trimmed().isEmpty())
      named.push_back({name->text().trimmed(), {width->value(), level->value()}});
  }
  return named;
}

}  // namespace radask::ui
