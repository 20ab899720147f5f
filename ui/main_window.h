#pragma once

#include <QMainWindow>

#include "inference/engine/runtime.h"
#include "ui/preferences.h"

namespace radask {
class Assistant;
}

namespace radask::ui {

class JobMonitor;
class Pages;
class ReadPage;
class ReviewContext;

class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow(Assistant& assistant, const QString& workspaceFolder, const Runtime& runtime = {});

  void open(const QStringList& paths);

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

 private:
  void addTrainingPages(Assistant& assistant);

  Preferences preferences_;
  JobMonitor* jobs_;
  Pages* pages_;
  ReviewContext* reviewing_;
  ReadPage* readPage_;
};

}  // namespace radask::ui
