#pragma once

#include <QWidget>

#include "app/datasets/known_datasets.h"

class QLabel;
class QListWidget;

namespace radask::ui {

/// The known data sets with a tick box each, and a button to add more.
class DatasetList : public QWidget {
  Q_OBJECT

 public:
  explicit DatasetList(const QString& workspaceFolder);

  /// Keeps the ticks, unless the first set is new to the list: that is what the user has come for.
  void setDatasets(const std::vector<KnownDataset>& datasets);
  [[nodiscard]] QStringList ticked() const;

 Q_SIGNALS:
  void ticksChanged();
  /// There is another known data set, which will be ticked once it is listed.
  void added();
  void failed(const QString& cause);

 private:
  QListWidget* list_;
  QLabel* hint_;
  QStringList listed_;
  QStringList toTick_;
};

}  // namespace radask::ui
