#include "ui/widgets/thumbnail_grid.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "ui/widgets/tile_model.h"

namespace radask::ui {
namespace {

constexpr int margin = 5;

class TileDelegate : public QStyledItemDelegate {
 public:
  TileDelegate(QSize size, QObject* parent) : QStyledItemDelegate(parent), size_(size) {}

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                               const QModelIndex& /*index*/) const override {
    return size_;
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    const QPalette& palette = option.palette;
    const QFontMetrics& metrics = option.fontMetrics;
    const int side = size_.width() - 2 * margin;
    const auto text = [&](int role) {
      return metrics.elidedText(index.data(role).toString().simplified(), Qt::ElideRight, side);
    };
    painter->save();
    if (option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver)) {
      painter->fillRect(option.rect, option.state.testFlag(QStyle::State_Selected) ? palette.highlight()
                                                                                   : palette.button());
    }
    const QRect picture(option.rect.topLeft() + QPoint(margin, margin), QSize(side, side));
    painter->fillRect(picture, palette.dark());
    painter->setRenderHint(QPainter::SmoothPixmapTransform);
    painter->drawImage(picture, index.data(Qt::DecorationRole).value<QImage>());

    painter->setPen(palette.color(QPalette::Text));
    if (const QString badge = text(TileModel::BadgeRole); !badge.isEmpty()) {
      const QRect corner = QRect(picture.topLeft(), metrics.size(0, badge) + QSize(8, 2)) & picture;
      painter->fillRect(corner, QColor(0, 0, 0, 190));
      painter->drawText(corner, Qt::AlignCenter, badge);
    }
    const QRect line(picture.left(), picture.bottom() + 3, side, metrics.height());
    painter->drawText(line, text(Qt::DisplayRole));
    painter->setPen(palette.color(QPalette::PlaceholderText));
    painter->drawText(line.translated(0, line.height()), text(TileModel::DetailRole));
    painter->restore();
  }

 private:
  QSize size_;
};

}  // namespace

ThumbnailGrid::ThumbnailGrid(Shape shape, int side) {
  const QSize tile(side + 2 * margin, side + 2 * margin + 2 * fontMetrics().height());
  setModel(new TileModel(side, this));
  setItemDelegate(new TileDelegate(tile, this));
  setFrameShape(NoFrame);
  setFlow(LeftToRight);
  setWrapping(shape == Shape::Grid);
  setResizeMode(Adjust);
  setUniformItemSizes(true);
  setVerticalScrollMode(ScrollPerPixel);
  setHorizontalScrollMode(ScrollPerPixel);
  verticalScrollBar()->setSingleStep(tile.height() / 6);
  viewport()->setAttribute(Qt::WA_Hover);
  if (shape == Shape::Strip) {
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedHeight(tile.height() + horizontalScrollBar()->sizeHint().height());
  }
  connect(this, &QListView::clicked, this, [this](const QModelIndex& index) { Q_EMIT chosen(index.row()); });
}

void ThumbnailGrid::setTiles(int count, TileLoader load) {
  static_cast<TileModel*>(model())->setTiles(count, std::move(load));
  scrollToTop();
}

void ThumbnailGrid::setPlaceholder(const QString& text) {
  placeholder_ = text;
  viewport()->update();
}

void ThumbnailGrid::paintEvent(QPaintEvent* event) {
  if (model()->rowCount() > 0) return QListView::paintEvent(event);
  QPainter painter(viewport());
  painter.setPen(palette().color(QPalette::PlaceholderText));
  painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                   placeholder_);
}

void ThumbnailGrid::keyPressEvent(QKeyEvent* event) {
  const bool enters = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  if (!enters || !currentIndex().isValid()) return QListView::keyPressEvent(event);
  Q_EMIT chosen(currentIndex().row());
}

}  // namespace radask::ui
