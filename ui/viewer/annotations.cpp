#include "ui/viewer/annotations.h"

#include <algorithm>

#include <QPainter>
#include <QPainterPath>

#include "ui/theme.h"
#include "ui/viewer/corner_text.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

/// A dark outline keeps text legible on white bone and black air alike.
void drawOutlined(QPainter& painter, const QRect& area, Qt::Alignment alignment, const QString& text,
                  QColor colour) {
  const int flags = static_cast<int>(alignment.toInt()) | Qt::TextDontClip;
  painter.setPen(Qt::black);
  for (const QPoint offset : {QPoint(1, 1), QPoint(-1, -1), QPoint(1, -1), QPoint(-1, 1)})
    painter.drawText(area.translated(offset), flags, text);
  painter.setPen(colour);
  painter.drawText(area, flags, text);
}

}  // namespace

Annotations::Annotations(const ViewState& view, const ViewOptions& options, QWidget* parent)
    : QWidget(parent), view_(view), options_(options) {
  setAttribute(Qt::WA_TransparentForMouseEvents);
}

void Annotations::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  if (!view_.slice) {
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(rect().adjusted(32, 0, -32, 0), Qt::AlignCenter | Qt::TextWordWrap, view_.notice);
    return;
  }
  if (!options_.overlaysHidden) {
    if (const auto heat = view_.shownHeat()) shadeUnseen(painter, heat->region);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& measurement : view_.measurements) {
      if (measurement.slice == view_.slice->index) drawMeasurement(painter, measurement);
    }
  }
  if (options_.cornerText) drawCorners(painter);
  drawLetters(painter);
}

void Annotations::shadeUnseen(QPainter& painter, const PictureRegion& seen) const {
  const QSize pixels = view_.transform.imageRect().size();
  const QTransform toView =
      QTransform::fromScale(pixels.width(), pixels.height()) * view_.transform.imageToView();
  const QRegion unseen =
      QRegion(toView.mapRect(QRectF(0, 0, 1, 1)).toRect())
          .subtracted(toView.mapRect(QRectF(seen.left, seen.top, seen.width, seen.height)).toRect());
  for (const QRect& strip : unseen) {
    painter.fillRect(strip, QColor(0, 0, 0, 130));
    painter.fillRect(strip, QBrush(QColor(255, 255, 255, 50), Qt::BDiagPattern));
  }
}

void Annotations::drawMeasurement(QPainter& painter, const Measurement& measurement) const {
  const QLineF span = view_.transform.imageToView().map(measurement.span);
  QPainterPath shape;
  if (measurement.tool == Tool::Region) {
    shape.addEllipse(QRectF(span.p1(), span.p2()).normalized());
  } else {
    shape.addPolygon(QPolygonF({span.p1(), span.p2()}));
  }
  shape.addEllipse(span.p1(), 2, 2);
  shape.addEllipse(span.p2(), 2, 2);
  painter.strokePath(shape, QPen(Qt::black, 3));
  painter.strokePath(shape, QPen(theme::measurement, 1.4));

  if (!rect().intersects(shape.boundingRect().toAlignedRect())) return;
  const QString caption = measurement.caption.join('\n');
  const QSize size = fontMetrics().size(0, caption) + QSize(10, 4);
  const QPoint beside =
      (span.x1() > span.x2() ? span.p1() : span.p2()).toPoint() + QPoint(8, -size.height() / 2);
  const auto within = [](int place, int last) { return std::max(0, std::min(place, last)); };
  const QRect label(
      QPoint(within(beside.x(), width() - size.width()), within(beside.y(), height() - size.height())), size);
  painter.fillRect(label, QColor(0, 0, 0, 170));
  painter.setPen(theme::measurement);
  painter.drawText(label.adjusted(5, 0, 0, 0), Qt::AlignVCenter, caption);
}

void Annotations::drawCorners(QPainter& painter) const {
  const auto draw = [&](QStringList lines, Qt::Alignment corner) {
    const int room = textArea().width() / 2 - 16;  // leaves the middle to the letters
    for (QString& line : lines) line = fontMetrics().elidedText(line, Qt::ElideRight, room);
    drawOutlined(painter, textArea(), corner, joined(lines, "\n"), palette().color(QPalette::Text));
  };
  const CornerText text = cornerText(view_, options_.namesHidden);
  draw(text.patient, Qt::AlignTop | Qt::AlignLeft);
  draw(text.study, Qt::AlignTop | Qt::AlignRight);
  draw(text.view, Qt::AlignBottom | Qt::AlignLeft);
  draw(text.series, Qt::AlignBottom | Qt::AlignRight);
}

void Annotations::drawLetters(QPainter& painter) const {
  QFont bold = font();
  bold.setBold(true);
  painter.setFont(bold);
  const auto draw = [&](Qt::Edge edge, Qt::Alignment place) {
    drawOutlined(painter, textArea(), place, lettersAt(edge, view_), theme::warning);
  };
  draw(Qt::LeftEdge, Qt::AlignLeft | Qt::AlignVCenter);
  draw(Qt::RightEdge, Qt::AlignRight | Qt::AlignVCenter);
  draw(Qt::TopEdge, Qt::AlignTop | Qt::AlignHCenter);
  draw(Qt::BottomEdge, Qt::AlignBottom | Qt::AlignHCenter);
}

}  // namespace radask::ui
