#include "ui/studies/thumbnails.h"

#include "app/studies/thumbnail.h"
#include "ui/widgets/picture_image.h"

namespace radask::ui {
namespace {

constexpr int keptThumbnails = 1000;

/// Twice the size, for dense screens.
QImage imageOf(const QString& path) { return squareImage(thumbnail(path, 2 * Thumbnails::side)); }

}  // namespace

Thumbnails::Thumbnails(QObject* parent)
    : QObject(parent),
      images_(keptThumbnails, imageOf, [this](const QString& /*path*/) { Q_EMIT ready(); }) {}

std::optional<QPixmap> Thumbnails::of(const QString& path) {
  const auto* made = images_.find(path);
  return made != nullptr ? std::optional(QPixmap::fromImage(made->value)) : std::nullopt;
}

}  // namespace radask::ui
