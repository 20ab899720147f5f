#pragma once

#include <QMenu>

namespace radask::ui {

class Imports;
class StudyView;

/// What can be done to the library: attach reports, locate moved files, remove the current row.
class LibraryMenu : public QMenu {
  Q_OBJECT

 public:
  LibraryMenu(QString workspaceFolder, StudyView& view, Imports& imports);

 Q_SIGNALS:
  void libraryChanged();
  void patientRemovalRequested(qint64 patient);
  void failed(const QString& cause);

 private:
  void attachReportsFrom(const QString& tablePath);
  void confirmRemoval();

  QString workspaceFolder_;
  StudyView& view_;
};

}  // namespace radask::ui
