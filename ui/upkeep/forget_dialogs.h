#pragma once

#include <functional>

#include <QWidget>

namespace radask::ui {

struct PatientRemoval {
  QString workspaceFolder;
  qint64 listed = 0;  // a PatientEntry's id; with 0, the user is asked for a patient ID
  bool namesHidden = false;
  std::function<void()> done;
};

/// Finds what the workspace holds of a patient, shows that, and removes it if the user agrees.
void removePatient(QWidget* parent, const PatientRemoval& removal);

}  // namespace radask::ui
