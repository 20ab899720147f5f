#pragma once

#include <QWidget>

class QComboBox;
class QPushButton;

namespace radask::ui {

/// Chooses two models and a data set.
class CompareBar : public QWidget {
  Q_OBJECT

 public:
  explicit CompareBar(QString workspaceFolder);

  /// Keeps what is chosen where it is still there.
  void setModels(const QStringList& names);
  void choose(const QString& oldModel, const QString& newModel);
  /// Lists the data sets again, and chooses `source` if it is given.
  void refreshDatasets(const QString& source = {});

 Q_SIGNALS:
  void requested(const QString& oldModel, const QString& newModel, const QString& dataset);
  void failed(const QString& cause);

 private:
  void updateButton();

  QString workspaceFolder_;
  QComboBox* old_;
  QComboBox* new_;
  QComboBox* dataset_;
  QPushButton* compare_;
};

}  // namespace radask::ui
