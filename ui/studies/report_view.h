#pragma once

#include <memory>

#include <QPlainTextEdit>

namespace radask::ui {

/// The report of a study. It is visible only while there is one.
class ReportView : public QPlainTextEdit {
  Q_OBJECT

 public:
  explicit ReportView(QString workspaceFolder);

  void setStudy(qint64 studyId);
  void reload();
  /// Free text may name the patient anywhere, so all of it is hidden.
  void setNamesHidden(bool hidden);

 private:
  void setReport(const QString& report);

  QString workspaceFolder_;
  qint64 studyId_ = 0;
  QString report_;
  bool namesHidden_ = false;
  std::unique_ptr<QObject> reading_;  // owns the report on its way
};

}  // namespace radask::ui
