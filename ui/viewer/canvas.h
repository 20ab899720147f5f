#pragma once

#include <memory>

#include <QWidget>

#include "ui/viewer/layer.h"

namespace radask::ui {

/// Draws a picture and its overlay with VTK. One transform places both, so they cannot part.
class Canvas : public QWidget {
 public:
  /// Call before the QApplication is made.
  static void chooseSurfaceFormat();
  /// Throws if the display cannot show a canvas.
  static void requireOpenGl();

  explicit Canvas(QWidget* parent);
  ~Canvas() override;

  void setPicture(const Layer& layer);
  void setOverlay(const Layer& layer);
  void draw(const QTransform& imageToView, double overlayOpacity);

 private:
  struct Scene;
  std::unique_ptr<Scene> scene_;
};

}  // namespace radask::ui
