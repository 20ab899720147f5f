#pragma once

#include <QTimer>
#include <QWidget>

#include "app/search/search_request.h"
#include "ui/viewer/slice_loader.h"

class QLabel;
class QToolButton;

namespace radask {
class SearchService;
}

namespace radask::ui {

class JobMonitor;
class LiveSearch;
class Preferences;
class ResultGrid;
class Viewer;

/// Under the viewer: other patients' pictures that look like the one in view.
class SimilarStrip : public QWidget {
  Q_OBJECT

 public:
  SimilarStrip(Viewer& viewer, SearchService& service, const JobMonitor& jobs, Preferences& preferences);

 Q_SIGNALS:
  void opened(const radask::PictureRequest& picture);
  /// For the Search page, with the picture in view.
  void moreRequested();

 private:
  /// Searches once the picture has stayed for a moment, so that scrolling costs nothing.
  void follow();
  void search();
  void say(const QString& text);
  [[nodiscard]] bool canSearch() const;

  Viewer& viewer_;
  SearchService& service_;
  const JobMonitor& jobs_;
  QToolButton* toggle_;
  QLabel* state_;
  ResultGrid* grid_;
  LiveSearch* search_;
  SharedSlice slice_;  // that the tiles are for
  std::optional<Window> window_;
  QTimer pause_;
  std::unique_ptr<QObject> rendering_;  // owns a rendering that is under way
};

}  // namespace radask::ui
