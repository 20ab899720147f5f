#include "ui/widgets/tile_model.h"

#include "ui/widgets/picture_image.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

void TileModel::setTiles(int count, TileLoader load) {
  constexpr int keptTiles = 400;
  // Twice the size, for dense screens. Shared, since what the loader captures may be large.
  const auto make = [load = std::make_shared<TileLoader>(std::move(load)), side = 2 * side_](int row) {
    const Tile tile = (*load)(row);
    return SmallTile{squareImage(tile.picture).scaledToWidth(side, Qt::SmoothTransformation), tile.caption,
                     tile.detail, tile.badge};
  };
  beginResetModel();
  count_ = count;
  tiles_ = std::make_unique<OnDemand<int, SmallTile>>(
      keptTiles, make, [this](int row) { Q_EMIT dataChanged(index(row), index(row)); });
  endResetModel();
}

QVariant TileModel::data(const QModelIndex& index, int role) const {
  const auto* made = index.isValid() ? tiles_->find(index.row()) : nullptr;
  if (made == nullptr) return {};
  const auto& [tile, failure] = *made;
  switch (role) {
    case Qt::DecorationRole:
      return tile.image;
    case Qt::DisplayRole:
      return failure.isEmpty() ? tile.caption : tr("Cannot be shown");
    case DetailRole:
      return failure.isEmpty() ? tile.detail : failure;
    case BadgeRole:
      return tile.badge;
    case Qt::ToolTipRole:
      return plainToolTip(joined({tile.caption, tile.detail, tile.badge, failure}, "\n"));
    default:
      return {};
  }
}

}  // namespace radask::ui
