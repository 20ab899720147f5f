#pragma once

#include <memory>

#include <QAbstractListModel>
#include <QImage>

#include "ui/widgets/on_demand.h"
#include "ui/widgets/thumbnail_grid.h"

namespace radask::ui {

/// A grid's tiles. One is loaded when its data is first asked for.
class TileModel : public QAbstractListModel {
  Q_OBJECT

 public:
  enum Role { DetailRole = Qt::UserRole, BadgeRole };

  TileModel(int side, QObject* parent) : QAbstractListModel(parent), side_(side) {}

  void setTiles(int count, TileLoader load);

  [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : count_;
  }
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

 private:
  struct SmallTile {
    QImage image;
    QString caption;
    QString detail;
    QString badge;
  };

  int side_;
  int count_ = 0;
  std::unique_ptr<OnDemand<int, SmallTile>> tiles_;
};

}  // namespace radask::ui
