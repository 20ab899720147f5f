#pragma once

#include <QMainWindow>

#include "ui/preferences.h"

namespace radask {
class Assistant;
}

namespace radask::ui {

class Pages;
class ReadPage;

class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow(Assistant& assistant, const QString& workspaceFolder);

  void open(const QStringList& paths);

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

 private:
  Preferences preferences_;
  Pages* pages_;
  ReadPage* readPage_;
};

}  // namespace radask::ui
