#pragma once

#include <QPushButton>

namespace radask::ui {

/// Lets the user pick a table or a public data set's folder, and makes it one of the known data sets.
class AddDatasetButton : public QPushButton {
  Q_OBJECT

 public:
  explicit AddDatasetButton(const QString& workspaceFolder);

 Q_SIGNALS:
  void added(const QString& path);
  void failed(const QString& cause);
};

}  // namespace radask::ui
