#pragma once

#include <QWidget>

namespace radask::ui {

/// One model's lineage, card and scores.
class ModelCard : public QWidget {
  Q_OBJECT

 public:
  explicit ModelCard(QString workspaceFolder);

  void setModel(const QString& name);

 private:
  QString workspaceFolder_;
  std::unique_ptr<QWidget> content_;
};

}  // namespace radask::ui
