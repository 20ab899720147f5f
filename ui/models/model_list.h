#pragma once

#include <QWidget>

#include "app/models/model_store.h"

class QPushButton;
class QTreeWidget;

namespace radask::ui {

/// Every model, and the buttons that act on the chosen one.
class ModelList : public QWidget {
  Q_OBJECT

 public:
  explicit ModelList(QString workspaceFolder);

  /// Lists the models again, and chooses the one called `name` if it is given.
  void refresh(const QString& name = {});

 Q_SIGNALS:
  void listed(const QStringList& names);
  void chosen(const radask::ModelEntry& model);
  void activeChanged();
  void failed(const QString& cause);

 private:
  struct Listing {
    std::vector<ModelEntry> models;
    QString previous;
  };

  void show(const Listing& listing);
  void announce();
  [[nodiscard]] const ModelEntry& current() const;
  void changeActive(std::function<void(ModelStore&)> change);
  void exportCurrent();
  void importModel();
  void deleteCurrent();

  QString workspaceFolder_;
  std::vector<ModelEntry> models_;
  QString wanted_;
  QTreeWidget* list_;
  QPushButton* activate_;
  QPushButton* rollBack_;
  QPushButton* export_;
  QPushButton* delete_;
};

}  // namespace radask::ui
