#pragma once

#include <memory>
#include <stop_token>

#include <QDialog>

class QLabel;
class QProgressBar;

namespace radask {
struct Retrieval;
}

namespace radask::ui {

class ErrorBanner;
class FoundStudiesView;
class QueryBar;
class Retrievals;
class ServerBar;

/// Searches a PACS and retrieves studies. It connects only at a press, and a retrieval goes on when it is
/// closed.
class PacsWindow : public QDialog {
  Q_OBJECT

 public:
  PacsWindow(const QString& workspaceFolder, QWidget* parent);
  ~PacsWindow() override { searchStop_.request_stop(); }

  void setNamesHidden(bool hidden);
  /// Drops the last search, with the names that it shows.
  void clear();

 Q_SIGNALS:
  /// Some or all of a study's images are in the library now.
  void retrieved(const QStringList& files);
  void failed(const QString& cause);

 private:
  void layOut();
  void followServer();
  void search();
  void stopSearch();
  void retrieve();
  void showProgress(const QString& uid, int arrived, int expected);
  void showOutcome(const QString& uid, const Retrieval& retrieval);
  void say(const QString& status);

  ServerBar* servers_;
  QueryBar* query_;
  FoundStudiesView* studies_;
  ErrorBanner* banner_;
  QLabel* status_;
  QProgressBar* bar_;
  QPushButton* stop_;
  QPushButton* retrieve_;
  Retrievals* retrievals_;
  std::unique_ptr<QObject> searching_;  // owns the search under way
  std::stop_source searchStop_;
};

}  // namespace radask::ui
