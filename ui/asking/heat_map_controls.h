#pragma once

#include <QWidget>

class QLabel;

namespace radask::ui {

class Conversation;

/// The heat map's caption, legend and opacity.
class HeatMapControls : public QWidget {
  Q_OBJECT

 public:
  explicit HeatMapControls(double opacity);

  /// Describes the map of a conversation's chosen candidate, or hides if there is none.
  void describe(const Conversation* conversation);

 Q_SIGNALS:
  void opacityChanged(double opacity);

 private:
  QLabel* caption_;
  QLabel* remark_;
};

}  // namespace radask::ui
