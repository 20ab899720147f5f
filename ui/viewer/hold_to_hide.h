#pragma once

#include <QTimer>

namespace radask::ui {

class Viewer;

/// Hides a viewer's overlays while H is held anywhere in its window.
class HoldToHide : public QObject {
 public:
  explicit HoldToHide(Viewer* viewer);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void setHeld(bool held);

  Viewer* viewer_;
  QTimer released_;
  bool held_ = false;
};

}  // namespace radask::ui
