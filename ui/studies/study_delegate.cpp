#include "ui/studies/study_delegate.h"

#include <QPainter>

#include "ui/studies/study_model.h"
#include "ui/studies/thumbnails.h"

namespace radask::ui {
namespace {

constexpr int margin = 4;

QString thumbnailFile(const QModelIndex& index) {
  return index.data(StudyModel::ThumbnailFileRole).toString();
}

}  // namespace

void StudyDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const {
  painter->save();
  if (option.state.testFlag(QStyle::State_Selected))
    painter->fillRect(option.rect, option.palette.highlight());
  QRect text = option.rect.marginsRemoved({margin, margin, margin, margin});
  QString detail = index.data(StudyModel::DetailRole).toString();

  if (const QString file = thumbnailFile(index); !file.isEmpty()) {
    const QRect square(text.topLeft(), QSize(Thumbnails::side, Thumbnails::side));
    const auto thumbnail = thumbnails_.of(file);
    painter->fillRect(square, Qt::black);
    painter->setRenderHint(QPainter::SmoothPixmapTransform);
    if (thumbnail) painter->drawPixmap(square, *thumbnail);
    if (thumbnail && thumbnail->isNull()) detail = QObject::tr("Missing or unreadable");
    text.setLeft(square.right() + 2 * margin);
  }

  const auto drawLine = [&](const QString& line, const QFont& font, QPalette::ColorRole role, int top) {
    painter->setFont(font);
    painter->setPen(option.palette.color(role));
    painter->drawText(QRect(text.left(), top, text.width(), option.fontMetrics.height()), Qt::TextSingleLine,
                      QFontMetrics(font).elidedText(line, Qt::ElideRight, text.width()));
  };
  QFont titleFont = option.font;
  titleFont.setBold(!index.parent().isValid());
  const int lineHeight = option.fontMetrics.height();
  const int top = text.center().y() + 1 - (detail.isEmpty() ? lineHeight / 2 : lineHeight);
  drawLine(index.data().toString(), titleFont, QPalette::Text, top);
  drawLine(detail, option.font, QPalette::PlaceholderText, top + lineHeight);
  painter->restore();
}

QSize StudyDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
  const int content = thumbnailFile(index).isEmpty() ? 2 * option.fontMetrics.height() : Thumbnails::side;
  return {0, content + 2 * margin};
}

}  // namespace radask::ui
