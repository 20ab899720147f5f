#include "ui/widgets/bar_chart.h"

#include <algorithm>

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include "ui/theme.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

constexpr int rowHeight = 24;
constexpr int gap = 8;
// Of the chart's width, for its labels.
constexpr double leastShare = 0.34;
constexpr double mostShare = 0.58;

}  // namespace

BarChart::BarChart() {
  setFocusPolicy(Qt::StrongFocus);
  setCursor(Qt::PointingHandCursor);
  setAttribute(Qt::WA_Hover);
  setBars({});
}

void BarChart::setBars(std::vector<Bar> bars) {
  bars_ = std::move(bars);
  current_ = 0;
  setFixedHeight(rowHeight * static_cast<int>(bars_.size()));
  update();
}

QRect BarChart::rowRect(int row) const { return {0, row * rowHeight, width(), rowHeight}; }

int BarChart::rowAt(QPoint point) const {
  return std::clamp(point.y() / rowHeight, 0, static_cast<int>(bars_.size()) - 1);
}

bool BarChart::event(QEvent* event) {
  if (event->type() == QEvent::HoverMove) update();
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto& help = *static_cast<QHelpEvent*>(event);
  const Bar& bar = bars_.at(rowAt(help.pos()));
  QStringList lines{bar.label, bar.figures};
  if (const auto& interval = bar.interval) {
    lines << tr("95% interval: %1% to %2%")
                 .arg(100 * interval->front(), 0, 'f', 1)
                 .arg(100 * interval->back(), 0, 'f', 1);
  }
  QToolTip::showText(help.globalPos(), plainToolTip(joined(lines, "\n")), this, rowRect(rowAt(help.pos())));
  return true;
}

void BarChart::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const auto widest = [this](QString Bar::* text) {
    int most = 0;
    for (const Bar& bar : bars_) most = std::max(most, fontMetrics().horizontalAdvance(bar.*text) + 1);
    return most;
  };
  const int labelWidth =
      std::clamp(widest(&Bar::label), qRound(width() * leastShare), qRound(width() * mostShare));
  const int figuresWidth = widest(&Bar::figures);
  const QPoint pointer = mapFromGlobal(QCursor::pos());
  for (int row = 0; row < std::ssize(bars_); ++row) {
    const Bar& bar = bars_[row];
    if (hasFocus() && row == current_) {
      painter.fillRect(rowRect(row), palette().highlight());
    } else if (underMouse() && rowRect(row).contains(pointer)) {
      painter.fillRect(rowRect(row), palette().button());
    }
    const QRect area = rowRect(row).adjusted(4, 0, -4, 0);
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(area, Qt::AlignVCenter,
                     fontMetrics().elidedText(bar.label.simplified(), Qt::ElideMiddle, labelWidth));
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight, bar.figures);
    drawBar(painter, bar, area.adjusted(labelWidth + gap, 6, -figuresWidth - gap, -6));
  }
}

void BarChart::drawBar(QPainter& painter, const Bar& bar, const QRectF& track) const {
  if (track.width() <= 0) return;
  const auto x = [&](double value) { return track.left() + value * track.width(); };
  const double middle = track.center().y();
  painter.fillRect(track, palette().base());
  painter.fillRect(QRectF(track.topLeft(), QPointF(x(bar.value), track.bottom())), theme::accent.darker(150));
  if (bar.interval) {
    const auto [low, high] = *bar.interval;
    painter.setPen(palette().color(QPalette::Text));
    painter.drawLine(QLineF(x(low), middle, x(high), middle));
    for (const double end : {low, high}) painter.drawLine(QLineF(x(end), middle - 3, x(end), middle + 3));
  }
  if (bar.mark)
    painter.fillRect(QRectF(x(*bar.mark) - 1, track.top() - 3, 3, track.height() + 6), theme::warning);
}

void BarChart::mousePressEvent(QMouseEvent* event) {
  current_ = rowAt(event->pos());
  update();
  Q_EMIT chosen(current_);
}

void BarChart::keyPressEvent(QKeyEvent* event) {
  const int step = int{event->key() == Qt::Key_Down} - int{event->key() == Qt::Key_Up};
  if (current_ + step < 0 || current_ + step >= std::ssize(bars_)) return QWidget::keyPressEvent(event);
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) return Q_EMIT chosen(current_);
  if (step == 0) return QWidget::keyPressEvent(event);
  current_ += step;
  update();
}

}  // namespace radask::ui
