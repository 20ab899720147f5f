#pragma once

#include <QDialog>

namespace radask::ui {

class Preferences;

/// How the window runs its model. The choices are stored when the dialog is accepted.
class SettingsDialog : public QDialog {
  Q_OBJECT

 public:
  SettingsDialog(Preferences& preferences, QWidget* parent);
};

}  // namespace radask::ui
