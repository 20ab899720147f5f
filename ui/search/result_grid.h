#pragma once

#include "app/search/search_request.h"
#include "ui/widgets/thumbnail_grid.h"

namespace radask::ui {

class Viewer;

/// A hit's words. While names are hidden they hold no file's name, which is often a patient's.
Tile tileOf(const SearchHit& hit, bool namesHidden);

/// Search hits as thumbnails. It hides names while the viewer does.
class ResultGrid : public ThumbnailGrid {
  Q_OBJECT

 public:
  ResultGrid(const Viewer& viewer, Shape shape, int side);

  void setHits(std::vector<SearchHit> hits);
  [[nodiscard]] const std::vector<SearchHit>& hits() const { return hits_; }

 Q_SIGNALS:
  void opened(const radask::PictureRequest& picture);

 private:
  std::vector<SearchHit> hits_;
  bool namesHidden_;
};

}  // namespace radask::ui
