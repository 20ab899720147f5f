#pragma once

#include <vector>

#include <QWidget>

namespace radask::ui {

struct PlotLine {
  QString name;
  QColor colour;
  QList<QPointF> points;  // from left to right; those that are not finite are left out
  bool dotted = false;    // marks each point, so that colour is not all that tells two lines apart
};

/// Lines on shared axes, with a legend. The axes fit the data.
class LinePlot : public QWidget {
  Q_OBJECT

 public:
  /// `xTitle` names the horizontal axis. `placeholder` shows while there are no points.
  LinePlot(QString xTitle, QString placeholder);

  void setLines(std::vector<PlotLine> lines);
  [[nodiscard]] const std::vector<PlotLine>& lines() const { return lines_; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void drawLegend(QPainter& painter, int left) const;

  QString xTitle_;
  QString placeholder_;
  std::vector<PlotLine> lines_;
};

}  // namespace radask::ui
