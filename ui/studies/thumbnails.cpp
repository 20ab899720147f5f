#include "ui/studies/thumbnails.h"

#include <QtConcurrentRun>

#include "app/studies/thumbnail.h"
#include "ui/when_done.h"
#include "ui/widgets/picture_image.h"

namespace radask::ui {
namespace {

/// More than fit on a screen. Older wishes have been scrolled away.
constexpr int longestQueue = 64;

}  // namespace

std::optional<QPixmap> Thumbnails::of(const QString& path) {
  if (const auto* pixmap = made_.object(path)) return *pixmap;
  if (path == making_) return {};
  wanted_.removeOne(path);
  wanted_ << path;
  if (wanted_.size() > longestQueue) wanted_.removeFirst();
  if (making_.isEmpty()) makeNext();
  return {};
}

void Thumbnails::forgetFailures() {
  for (const QString& path : made_.keys()) {
    if (made_.object(path)->isNull()) made_.remove(path);
  }
}

void Thumbnails::makeNext() {
  making_ = wanted_.takeLast();
  const auto keep = [this](const QImage& image) {
    made_.insert(std::exchange(making_, {}), new QPixmap(QPixmap::fromImage(image)));
    if (!wanted_.isEmpty()) makeNext();
    Q_EMIT ready();
  };
  // Twice the size, for dense screens.
  whenDone(QtConcurrent::run([path = making_] { return squareImage(thumbnail(path, 2 * side)); }), this, keep,
           [keep](const QString& /*cause*/) { keep({}); });
}

}  // namespace radask::ui
