#pragma once

#include <optional>
#include <set>
#include <vector>

#include <QAbstractSlider>

namespace radask::ui {

/// From 0 to 1 for each slice that has been scored.
using SliceScores = std::vector<std::optional<double>>;

/// A stack's scroll bar. It marks the slices that have answers, and plots a score for each slice.
class SliceBar : public QAbstractSlider {
  Q_OBJECT

 public:
  SliceBar();

  /// Goes to the first of `count` slices, with no marks or scores.
  void reset(int count);
  void addMark(int slice);
  void setScores(SliceScores scores);

 protected:
  bool event(QEvent* event) override;
  /// The thumb moves when the slice has been decoded, and in the same frame: whoever shows it calls `update`.
  void sliderChange(SliderChange /*change*/) override {}
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] double sliceHeight() const;
  [[nodiscard]] double middleOf(int slice) const;
  [[nodiscard]] int sliceAt(double y) const;
  void paintScores(QPainter& painter) const;

  std::set<int> marks_;
  SliceScores scores_;
};

}  // namespace radask::ui
