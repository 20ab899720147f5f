#pragma once

#include <QWidget>

#include "ui/review/desk/case_picture.h"
#include "ui/viewer/view_state.h"

namespace radask::ui {

class BoxLayer;
class ImageView;
class ReviewContext;

/// A case's picture, with the viewer's mouse, its boxes and on request its heat map.
class CaseView : public QWidget {
  Q_OBJECT

 public:
  explicit CaseView(ReviewContext& context);

  /// Under the window that the model saw. The same picture keeps its zoom and window.
  void setPicture(const CasePicture& picture);
  void setNotice(const QString& notice);
  /// Undoes zoom, pan and windowing.
  void reset();
  /// Shows the heat map of one of the case's candidates, or with none takes it away.
  void explain(const Case& subject, std::optional<int> candidate);
  void setOverlaysHidden(bool hidden);

  [[nodiscard]] BoxLayer& boxes() const { return *boxes_; }
  [[nodiscard]] ImageView& image() const { return *image_; }

 Q_SIGNALS:
  void explainingFailed(const QString& cause);

 protected:
  void showEvent(QShowEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  ReviewContext& context_;
  ViewOptions options_;
  ImageView* image_;
  BoxLayer* boxes_;
  CasePicture picture_;
  std::unique_ptr<QObject> explaining_;  // owns the map on its way
};

}  // namespace radask::ui
