#pragma once

#include <functional>

#include <QWidget>

#include "ui/viewer/view_state.h"
#include "ui/viewer/visible_pixels.h"

namespace radask::ui {

class Annotations;
class Canvas;

/// Shows a ViewState: the picture, its heat map and the text over them.
class ImageView : public QWidget {
  Q_OBJECT

 public:
  explicit ImageView(const ViewOptions& options);

  [[nodiscard]] const ViewState& state() const { return state_; }
  [[nodiscard]] const ViewOptions& options() const { return options_; }

  /// The one way to change what is shown. Changes that come together are drawn once.
  void edit(const std::function<void(ViewState&)>& change);
  /// Changes the text alone, which is cheaper than an edit.
  void setPointer(std::optional<QPointF> viewPoint);
  /// Call after the options have changed.
  void refresh();
  /// Whether the canvas has caught up with the last edit.
  [[nodiscard]] bool isDrawn() const { return !drawIsPending_; }

 Q_SIGNALS:
  /// The slice or the window is another one: what the model would see has changed.
  void pictureChanged();
  void edited();

 protected:
  bool event(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void draw();

  ViewState state_;
  const ViewOptions& options_;
  Canvas* canvas_;
  Annotations* annotations_;
  VisiblePixels visiblePixels_;
  std::pair<std::shared_ptr<const HeatMap>, bool> drawnHeat_;  // and whether as contours
  bool drawIsPending_ = false;
};

}  // namespace radask::ui
