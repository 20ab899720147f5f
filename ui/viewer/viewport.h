#pragma once

#include <memory>

#include <QFrame>
#include <QFuture>
#include <QTimer>

#include "ui/viewer/image_view.h"
#include "ui/viewer/slice_bar.h"

namespace radask::ui {

/// One stack on screen: its view, its scroll bar and cine.
class Viewport : public QFrame {
  Q_OBJECT

 public:
  explicit Viewport(const ViewOptions& options);

  /// Shows the stack once it has opened, unless another has been asked for by then.
  void open(const QFuture<ShownStack>& stack);
  void setStack(ShownStack shown);

  /// Null while nothing is open.
  [[nodiscard]] const SharedStack& stack() const { return shown_.stack; }
  [[nodiscard]] const ShownStack& shown() const { return shown_; }
  [[nodiscard]] bool isOpening() const { return opening_ != nullptr; }
  [[nodiscard]] ImageView& view() const { return *view_; }
  [[nodiscard]] SliceBar& sliceBar() const { return *sliceBar_; }

  /// Counted from 0; past either end means that end.
  void goTo(int slice) { sliceBar_->setValue(slice); }
  void scrollBy(int slices) { goTo(sliceBar_->value() + slices); }
  void setPlaying(bool playing);
  [[nodiscard]] bool isPlaying() const { return cine_.isActive(); }

 Q_SIGNALS:
  void stackChanged();
  void playingChanged();
  void openingFailed(const QString& cause);
  void menuRequested(QPoint globalPoint);

 protected:
  void wheelEvent(QWheelEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void load();
  void endOpening();
  void playNext();

  ImageView* view_;
  SliceBar* sliceBar_;
  ShownStack shown_;
  std::unique_ptr<SliceLoader> loader_;  // replaced with the stack, and its late slices go with it
  std::unique_ptr<QObject> opening_;     // likewise for a stack that is still opening
  QTimer cine_;
  int wheelAngle_ = 0;
};

}  // namespace radask::ui
