#pragma once

#include <QMainWindow>

#include "inference/engine/runtime.h"
#include "ui/preferences.h"

namespace radask {
class Assistant;
class Restoration;
}  // namespace radask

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

 Q_SIGNALS:
  void restorationReady(const std::shared_ptr<radask::Restoration>& restoration);
  /// The stored settings have changed, and only a new window takes them up.
  void settingsChanged();

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

 private:
  void addFileMenu();
  void addTrainingPages(Assistant& assistant);
  void addUpkeep(Assistant& assistant, const QString& workspaceFolder);

  Preferences preferences_;
  JobMonitor* jobs_;
  Pages* pages_;
  ReviewContext* reviewing_;
  ReadPage* readPage_;
};

}  // namespace radask::ui
