#pragma once

#include <array>

#include <QWidget>

#include "ui/viewer/viewport.h"

namespace radask::ui {

/// One, two or four viewports. Commands and questions go to the active one, which last had the focus.
class Viewer : public QWidget {
  Q_OBJECT

 public:
  using Viewports = std::array<Viewport*, 4>;

  Viewer();

  [[nodiscard]] Viewport& active() const { return *active_; }
  /// Including those that the layout hides.
  [[nodiscard]] const Viewports& viewports() const { return viewports_; }
  void setViewportCount(int count);
  [[nodiscard]] int viewportCount() const;

  [[nodiscard]] const ViewOptions& options() const { return options_; }
  template <typename Value>
  void setOption(Value ViewOptions::* option, Value value) {
    options_.*option = value;
    for (const auto* viewport : viewports_) viewport->view().refresh();
    Q_EMIT optionsChanged();
  }

 Q_SIGNALS:
  /// Another viewport is active, or the active one has another stack.
  void activeStackChanged();
  /// Anything that the active viewport shows has changed.
  void activeViewChanged();
  void optionsChanged();

 private:
  void activate(Viewport* viewport);

  ViewOptions options_;
  Viewports viewports_{};
  Viewport* active_ = nullptr;
};

}  // namespace radask::ui
