#include "ui/viewer/slice_bar.h"

#include <algorithm>
#include <utility>

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include "ui/theme.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

constexpr int trackWidth = 16;
constexpr int plotWidth = 52;
constexpr int endMargin = 8;

}  // namespace

SliceBar::SliceBar() {
  setAccessibleName(tr("Slice"));
  setOrientation(Qt::Vertical);
  setFocusPolicy(Qt::NoFocus);
}

void SliceBar::reset(int count) {
  marks_.clear();
  setScores({});
  setRange(0, std::max(0, count - 1));
  setValue(0);
  setVisible(count > 1);
}

void SliceBar::addMark(int slice) {
  marks_.insert(slice);
  update();
}

void SliceBar::setScores(SliceScores scores) {
  scores_ = std::move(scores);
  setFixedWidth(trackWidth + (scores_.empty() ? 0 : plotWidth));
  update();
}

double SliceBar::sliceHeight() const { return (height() - 2.0 * endMargin) / (maximum() + 1); }

double SliceBar::middleOf(int slice) const { return endMargin + (slice + 0.5) * sliceHeight(); }

int SliceBar::sliceAt(double y) const {
  return std::clamp(static_cast<int>((y - endMargin) / sliceHeight()), 0, maximum());
}

bool SliceBar::event(QEvent* event) {
  if (event->type() == QEvent::Wheel) return false;  // the view scrolls, one slice a notch
  if (event->type() != QEvent::ToolTip) return QAbstractSlider::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const int slice = sliceAt(help->y());
  QString text = tr("Slice %1").arg(slice + 1);
  if (std::cmp_less(slice, scores_.size()) && scores_[slice])
    text += tr(": score %1").arg(percent(*scores_[slice]));
  QToolTip::showText(help->globalPos(), text, this);
  return true;
}

void SliceBar::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().dark());
  if (!scores_.empty()) paintScores(painter);

  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  const double x = width() - trackWidth / 2.0;
  painter.fillRect(QRectF(x - 1, endMargin, 2, height() - 2 * endMargin), palette().mid());
  painter.setBrush(palette().placeholderText());
  const double thumbHeight = std::max(sliceHeight(), 2.0 * endMargin);
  painter.drawRoundedRect(QRectF(x - 4, middleOf(value()) - thumbHeight / 2, 8, thumbHeight), 4, 4);
  painter.setBrush(theme::accent);
  for (const int slice : marks_) painter.drawEllipse(QPointF(x, middleOf(slice)), 3.5, 3.5);
}

void SliceBar::paintScores(QPainter& painter) const {
  painter.fillRect(QRectF(0, endMargin, plotWidth, height() - 2 * endMargin), palette().window());
  for (int slice = 0; std::cmp_less(slice, scores_.size()); ++slice) {
    if (!scores_[slice]) continue;
    // At least a pixel each way, so that neither a lone peak nor a score of zero vanishes.
    const double length = std::max(*scores_[slice] * plotWidth, 1.0);
    const double thickness = std::max(sliceHeight(), 1.0);
    painter.fillRect(QRectF(plotWidth - length, middleOf(slice) - thickness / 2, length, thickness),
                     theme::accent);
  }
  painter.fillRect(QRectF(0, middleOf(value()) - 0.5, plotWidth, 1), palette().text());
}

void SliceBar::mousePressEvent(QMouseEvent* event) { setSliderPosition(sliceAt(event->position().y())); }

void SliceBar::mouseMoveEvent(QMouseEvent* event) { mousePressEvent(event); }

}  // namespace radask::ui
