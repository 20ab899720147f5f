#include "ui/viewer/measuring.h"

#include <cmath>
#include <numbers>

#include <opencv2/core.hpp>

#include <QObject>

namespace radask::ui {
namespace {

/// Four significant digits, but no exponent for large values.
QString number(double value) {
  return std::abs(value) < 1000 ? QString::number(value, 'g', 4) : QString::number(value, 'f', 0);
}

QString withUnit(const QString& text, const Frame& frame) { return (text + ' ' + frame.unit).trimmed(); }

QString describeArea(const Frame& frame, double squarePixels) {
  if (!frame.spacing) return QObject::tr("%1 px²").arg(squarePixels, 0, 'f', 0);
  const double areaMm2 = squarePixels * frame.spacing->betweenRowsMm * frame.spacing->betweenColumnsMm;
  return areaMm2 < 100 ? QObject::tr("%1 mm²").arg(areaMm2, 0, 'f', 1)
                       : QObject::tr("%1 cm²").arg(areaMm2 / 100, 0, 'f', 2);
}

cv::Mat1b ellipseMask(const QRectF& box, const QRect& pixels) {
  cv::Mat1b mask(pixels.height(), pixels.width());
  const QPointF firstCentre = pixels.topLeft() + QPointF(0.5, 0.5) - box.center();
  for (int row = 0; row < mask.rows; ++row) {
    const double y = (firstCentre.y() + row) / box.height();
    for (int column = 0; column < mask.cols; ++column) {
      const double x = (firstCentre.x() + column) / box.width();
      mask(row, column) = x * x + y * y <= 0.25 ? 1 : 0;
    }
  }
  return mask;
}

}  // namespace

QString describeWindow(Window window) {
  return QObject::tr("W %1  L %2").arg(number(window.width), number(window.level));
}

QString describePixel(const Frame& frame, QPoint pixel) {
  if (!frame.isColor()) return withUnit(number(frame.values.at<float>(pixel.y(), pixel.x())), frame);
  const auto& rgb = frame.values.at<cv::Vec3b>(pixel.y(), pixel.x());
  return QObject::tr("RGB %1, %2, %3").arg(int{rgb[0]}).arg(int{rgb[1]}).arg(int{rgb[2]});
}

QString describeLength(const Frame& frame, const QLineF& line) {
  if (!frame.spacing) return QObject::tr("%1 px").arg(line.length(), 0, 'f', 0);
  const double lengthMm =
      std::hypot(line.dx() * frame.spacing->betweenColumnsMm, line.dy() * frame.spacing->betweenRowsMm);
  return QObject::tr("%1 mm").arg(lengthMm, 0, 'f', 1);
}

QStringList describeEllipse(const Frame& frame, const QRectF& box) {
  const QString area = describeArea(frame, std::numbers::pi / 4 * box.width() * box.height());
  const QRect pixels = box.toAlignedRect() & QRect(0, 0, frame.values.cols, frame.values.rows);
  if (frame.isColor() || box.isEmpty() || pixels.isEmpty()) return {area};
  const cv::Mat1b inside = ellipseMask(box, pixels);
  if (!cv::hasNonZero(inside)) return {area};

  const cv::Mat values = frame.values(cv::Rect(pixels.x(), pixels.y(), pixels.width(), pixels.height()));
  cv::Scalar mean;
  cv::Scalar deviation;
  cv::meanStdDev(values, mean, deviation, inside);
  double lowest = 0;
  double highest = 0;
  cv::minMaxLoc(values, &lowest, &highest, nullptr, nullptr, inside);
  return {QObject::tr("Mean %1  SD %2").arg(withUnit(number(mean[0]), frame), number(deviation[0])),
          QObject::tr("Min %1  Max %2").arg(number(lowest), number(highest)), area};
}

}  // namespace radask::ui
