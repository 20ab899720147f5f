#pragma once

#include <QStyledItemDelegate>

namespace radask::ui {

class Thumbnails;

/// Draws a row of a StudyModel as a title over its detail, beside a thumbnail if it is a series.
class StudyDelegate : public QStyledItemDelegate {
 public:
  StudyDelegate(Thumbnails& thumbnails, QObject* parent)
      : QStyledItemDelegate(parent), thumbnails_(thumbnails) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

 private:
  Thumbnails& thumbnails_;
};

}  // namespace radask::ui
