#pragma once

#include <QWidget>

#include "app/search/search_request.h"

class QLabel;
class QLineEdit;
class QPushButton;

namespace radask {
class SearchService;
}

namespace radask::ui {

class ErrorBanner;
class JobMonitor;
class LiveSearch;
class PicturePanel;
class ResultGrid;
class SearchOptions;
class Viewer;

/// Finds indexed pictures by words, by the picture on the Read page, or by a region of it.
class SearchPage : public QWidget {
  Q_OBJECT

 public:
  SearchPage(const Viewer& viewer, SearchService& service, JobMonitor& jobs);

  void searchByPictureInView();

 Q_SIGNALS:
  void opened(const radask::PictureRequest& picture);
  void reviewRequested(const std::vector<radask::PictureRequest>& pictures);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void layOut(QWidget* indexControls);
  void searchByText();
  void setQuery(const QString& text, std::shared_ptr<const Rendering> picture);
  void followIndex();
  void search();
  void showResults(const SearchResults& results);
  void showNothing(const QString& advice);

  const Viewer& viewer_;
  SearchService& service_;
  QLineEdit* words_;
  SearchOptions* options_;
  PicturePanel* picturePanel_;
  ResultGrid* grid_;
  ErrorBanner* banner_;
  QLabel* outcome_;
  QPushButton* review_;
  LiveSearch* search_;

  QString text_;  // as last submitted
  std::shared_ptr<const Rendering> picture_;
  std::unique_ptr<QObject> rendering_;  // owns a rendering that is under way
  IndexSummary searched_;               // as it was then
};

}  // namespace radask::ui
