#include "ui/widgets/line_plot.h"

#include <algorithm>
#include <cmath>

#include <QPainter>

namespace radask::ui {
namespace {

/// A range that begins and ends on round ticks.
struct Axis {
  Axis(double lowest, double highest) {
    constexpr int wantedSteps = 5;
    const double span = highest > lowest ? highest - lowest : std::max(std::abs(highest), 1.0);
    const double decade = std::pow(10, std::floor(std::log10(span / wantedSteps)));
    for (const int multiple : {10, 5, 2, 1}) {
      if (multiple * decade * wantedSteps >= span) step = multiple * decade;
    }
    first = std::floor(lowest / step);
    steps = std::max(1, static_cast<int>(std::ceil(highest / step) - first));
  }

  [[nodiscard]] double fraction(double value) const { return (value / step - first) / steps; }
  [[nodiscard]] QString label(int tick) const { return QString::number((first + tick) * step); }

  double step = 1;
  double first = 0;  // in steps
  int steps = 1;
};

void drawLine(QPainter& painter, const PlotLine& line, const QList<QPointF>& points) {
  // Segment by segment: stroking one long, jagged path takes quadratic time.
  painter.setPen(QPen(line.colour, 1.5, Qt::SolidLine, Qt::RoundCap));
  for (qsizetype end = 1; end < points.size(); ++end) painter.drawLine(points[end - 1], points[end]);
  if (!line.dotted && points.size() > 1) return;
  painter.setBrush(line.colour);
  for (const QPointF& point : points) painter.drawEllipse(point, 2.5, 2.5);
}

}  // namespace

LinePlot::LinePlot(QString xTitle, QString placeholder)
    : xTitle_(std::move(xTitle)), placeholder_(std::move(placeholder)) {
  setMinimumSize(220, 140);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void LinePlot::setLines(std::vector<PlotLine> lines) {
  lines_ = std::move(lines);
  for (auto& line : lines_)
    line.points.removeIf([](QPointF point) { return !std::isfinite(point.x() + point.y()); });
  std::erase_if(lines_, [](const PlotLine& line) { return line.points.isEmpty(); });
  update();
}

void LinePlot::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const QColor muted = palette().color(QPalette::PlaceholderText);
  painter.fillRect(rect(), palette().base());
  painter.setPen(muted);
  if (lines_.empty()) return painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);

  QPolygonF all;
  for (const auto& line : lines_) all << line.points;
  const QRectF bounds = all.boundingRect();
  const Axis x(bounds.left(), bounds.right());
  const Axis y(bounds.top(), bounds.bottom());
  const int text = fontMetrics().height();
  const QRectF plot = rect().adjusted(3 * text + 6, 2 * text, -text - 6, -2 * text - 6);
  painter.drawText(rect().adjusted(0, 0, 0, -2), Qt::AlignBottom | Qt::AlignHCenter, xTitle_);
  for (int tick = 0; tick <= x.steps; ++tick) {
    const QPointF at(plot.left() + plot.width() * tick / x.steps, plot.bottom() + 3);
    painter.drawText(QRectF(at, at), Qt::AlignTop | Qt::AlignHCenter | Qt::TextDontClip, x.label(tick));
  }
  for (int tick = 0; tick <= y.steps; ++tick) {
    const QPointF at(plot.left() - 6, plot.bottom() - plot.height() * tick / y.steps);
    painter.drawText(QRectF(at, at), Qt::AlignVCenter | Qt::AlignRight | Qt::TextDontClip, y.label(tick));
    painter.fillRect(QRectF(plot.left(), at.y(), plot.width(), 1), palette().button());
  }

  painter.setRenderHint(QPainter::Antialiasing);
  for (const auto& line : lines_) {
    auto points = line.points;
    for (QPointF& point : points) {
      point = plot.bottomLeft() +
              QPointF(plot.width() * x.fraction(point.x()), -plot.height() * y.fraction(point.y()));
    }
    drawLine(painter, line, points);
  }
  drawLegend(painter, qRound(plot.left()));
}

void LinePlot::drawLegend(QPainter& painter, int left) const {
  constexpr int sample = 18;
  const int middle = fontMetrics().height();
  int length = 0;
  for (const auto& line : lines_) length += 2 * sample + 8 + fontMetrics().horizontalAdvance(line.name);
  left = std::clamp(width() - length + sample / 2, 0, left);
  for (const auto& line : lines_) {
    drawLine(painter, line, {QPointF(left, middle), QPointF(left + sample, middle)});
    left += sample + 8;
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(QRect(left, 0, width(), 2 * middle), Qt::AlignVCenter, line.name);
    left += fontMetrics().horizontalAdvance(line.name) + sample;
  }
}

}  // namespace radask::ui
