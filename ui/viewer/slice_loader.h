#pragma once

#include <memory>

#include <QFuture>
#include <QObject>

#include "ui/viewer/shown_stack.h"

namespace radask::ui {

struct Slice {
  int index = 0;
  Frame frame;  // in standard orientation
  std::shared_ptr<const ImageFile> file;
};

using SharedSlice = std::shared_ptr<const Slice>;

/// Decodes a stack's slices off the GUI thread. When asked faster than it can decode, it skips to the latest.
class SliceLoader : public QObject {
  Q_OBJECT

 public:
  explicit SliceLoader(SharedStack stack) : stack_(std::move(stack)) {}

  void load(int index);
  [[nodiscard]] bool isBusy() const { return busy_; }

 Q_SIGNALS:
  void loaded(const radask::ui::SharedSlice& slice);
  void failed(const QString& cause);

 private:
  void finish(int index);
  void readAhead();

  SharedStack stack_;
  int wanted_ = 0;
  int direction_ = 1;
  QFuture<void> readingAhead_;
  bool busy_ = false;
};

}  // namespace radask::ui
