#pragma once

#include <functional>

#include <QTimer>

class QWidget;

namespace radask::ui {

/// Hides a viewer's overlays while it shows and H is held anywhere in its window.
class HoldToHide : public QObject {
 public:
  HoldToHide(QWidget* viewer, std::function<void(bool)> setHidden);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void setHeld(bool held);

  QWidget* viewer_;
  std::function<void(bool)> setHidden_;
  QTimer released_;
  bool held_ = false;
};

}  // namespace radask::ui
