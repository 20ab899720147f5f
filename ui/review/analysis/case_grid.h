#pragma once

#include <QWidget>

class QLabel;

namespace radask::ui {

class ThumbnailGrid;

/// Reviewed cases as thumbnails, under a title.
class CaseGrid : public QWidget {
  Q_OBJECT

 public:
  CaseGrid(QString workspaceFolder, const QString& placeholder);

  void setCases(const QString& title, std::vector<qint64> caseIds);

 Q_SIGNALS:
  void opened(const QString& title, const std::vector<qint64>& caseIds, int position);

 private:
  QString workspaceFolder_;
  QString title_;
  std::vector<qint64> caseIds_;
  QLabel* heading_;
  ThumbnailGrid* grid_;
};

}  // namespace radask::ui
