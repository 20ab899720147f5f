#pragma once

#include <QWidget>

#include "inference/explain/map_options.h"

class QComboBox;
class QLabel;

namespace radask::ui {

class Conversation;

/// The heat map's caption, method, legend and look.
class HeatMapControls : public QWidget {
  Q_OBJECT

 public:
  explicit HeatMapControls(double opacity);

  /// Describes the map of a conversation's chosen candidate, or hides if there is none.
  void describe(const Conversation* conversation);
  [[nodiscard]] MapMethod method() const;
  void setMethod(MapMethod method);

 Q_SIGNALS:
  void opacityChanged(double opacity);
  void contoursChanged(bool contours);
  void methodChosen();
  /// By its place among the candidates.
  void rivalChosen(std::optional<int> rival);

 private:
  void listRivals(const Conversation& conversation);

  QLabel* caption_;
  QLabel* remark_;
  QComboBox* method_;
  QComboBox* rival_;
};

}  // namespace radask::ui
