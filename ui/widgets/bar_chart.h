#pragma once

#include <array>
#include <optional>
#include <vector>

#include <QWidget>

namespace radask::ui {

struct Bar {
  QString label;
  double value = 0;  // from 0 to 1, as are the next two
  std::optional<std::array<double, 2>> interval;
  std::optional<double> mark;  // a value to compare with
  QString figures;             // the numbers in words, after the bar
};

/// Horizontal bars, one a row, each of which can be chosen by a click or by the arrow keys and Enter.
class BarChart : public QWidget {
  Q_OBJECT

 public:
  BarChart();

  void setBars(std::vector<Bar> bars);
  [[nodiscard]] QRect rowRect(int row) const;

 Q_SIGNALS:
  void chosen(int row);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  [[nodiscard]] int rowAt(QPoint point) const;
  void drawBar(QPainter& painter, const Bar& bar, const QRectF& track) const;

  std::vector<Bar> bars_;
  int current_ = 0;
};

}  // namespace radask::ui
