#pragma once

#include <QWidget>

#include "ui/viewer/view_state.h"

namespace radask::ui {

/// The clear sheet over a canvas that carries text and lines.
class Annotations : public QWidget {
  Q_OBJECT

 public:
  Annotations(const ViewState& view, const ViewOptions& options, QWidget* parent);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void shadeUnseen(QPainter& painter, const PictureRegion& seen) const;
  void drawMeasurement(QPainter& painter, const Measurement& measurement) const;
  void drawCorners(QPainter& painter) const;
  void drawLetters(QPainter& painter) const;
  [[nodiscard]] QRect textArea() const { return rect().adjusted(8, 6, -8, -6); }

  const ViewState& view_;
  const ViewOptions& options_;
};

}  // namespace radask::ui
