#pragma once

#include <QWidget>

#include "app/jobs/training_order.h"

class QButtonGroup;
class QComboBox;
class QLineEdit;

namespace radask::ui {

class AdvancedSettings;
class DatasetList;

/// What to train on, from which model and how hard. It is filled in so that it works untouched.
class TrainingForm : public QWidget {
  Q_OBJECT

 public:
  explicit TrainingForm(QString workspaceFolder);

  /// Looks up the models, the data sets and a free name again.
  void refresh();
  /// As refresh, and lets go of a name that the user typed.
  void suggestNextName();
  [[nodiscard]] TrainingRequest request() const;

 Q_SIGNALS:
  /// In anything but the name.
  void changed();
  void failed(const QString& cause);

 private:
  struct Choices;

  QWidget* effortButtons();
  void offer(const Choices& choices);
  void announce();
  [[nodiscard]] bool runsExperiment() const;
  [[nodiscard]] QString preset() const;

  QString workspaceFolder_;
  QComboBox* base_;
  DatasetList* datasets_;
  QButtonGroup* effort_;
  QComboBox* experiment_;
  QLineEdit* name_;
  AdvancedSettings* advanced_;
  QMap<QString, QMap<QString, QString>> presetValues_;
  QString active_;
};

}  // namespace radask::ui
