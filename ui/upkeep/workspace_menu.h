#pragma once

#include <memory>

#include <QMenu>

namespace radask {
class Restoration;
}

namespace radask::ui {

/// What can be done to the workspace as a whole: back it up, restore it, remove a patient.
class WorkspaceMenu : public QMenu {
  Q_OBJECT

 public:
  WorkspaceMenu(QString workspaceFolder, QWidget* window);

 Q_SIGNALS:
  /// A backup is unpacked and checked. It can be put in place once the window has closed.
  void restorationReady(const std::shared_ptr<radask::Restoration>& restoration);
  void patientRemovalRequested();

 private:
  void backUpTo(const QString& path);
  void offerToRestore(const QString& path);

  QString workspaceFolder_;
};

}  // namespace radask::ui
