#pragma once

#include <QTimer>
#include <QWidget>

#include "app/studies/library.h"

class QLabel;

namespace radask::ui {

class FilterBar;
class Imports;
class ImportStatusView;
class ReportView;
class StudyView;

/// The workspace's studies: search, the tree, the report of the study on screen, and imports under way.
class StudyBrowser : public QWidget {
  Q_OBJECT

 public:
  StudyBrowser(QString workspaceFolder, Imports& imports);

  /// Marks the series that is on screen, and shows its study's report.
  void follow(const SeriesEntry& series);
  void setNamesHidden(bool hidden);
  void startSearch();
  /// Shows the library as it is now, and emits libraryEdited.
  void followEdit();

 Q_SIGNALS:
  void seriesChosen(qint64 seriesId);
  /// Something was retrieved or removed, or reports were attached.
  void libraryEdited();
  void patientRemovalRequested(qint64 patient);
  void failed(const QString& cause);

 private:
  /// Reloads that are asked for in a burst, as during an import, become one.
  void reloadSoon();
  void reload();

  QString workspaceFolder_;
  FilterBar* filters_;
  QLabel* count_;
  StudyView* view_;
  ReportView* report_;
  ImportStatusView* importStatus_;
  QTimer reloadTimer_;
  bool loading_ = false;
};

}  // namespace radask::ui
