#pragma once

#include <QWidget>

#include "app/search/search_request.h"

class QListWidget;

namespace radask {
class SearchService;
}

namespace radask::ui {

class LiveSearch;
class QueryPicture;

/// The picture that is searched by, and the indexed captions that fit it best.
class PicturePanel : public QWidget {
  Q_OBJECT

 public:
  explicit PicturePanel(SearchService& service);

  [[nodiscard]] QueryPicture& picture() const { return *picture_; }
  /// `request` is that for similar pictures.
  void findCaptions(SearchRequest request);

 Q_SIGNALS:
  /// The picture that a caption belongs to.
  void opened(const radask::PictureRequest& picture);

 private:
  void showCaptions(const SearchResults& results);
  void showNotice(const QString& text);

  QueryPicture* picture_;
  QListWidget* captions_;
  LiveSearch* search_;
  std::vector<SearchHit> hits_;
};

}  // namespace radask::ui
