#pragma once

#include <QLineF>
#include <QRectF>
#include <QStringList>

#include "app/imaging/frame.h"

namespace radask::ui {

// Points are in image pixels. Millimetres appear only where the file gives a spacing.

/// "W 400  L 40".
QString describeWindow(Window window);
/// The value of one pixel, in real units.
QString describePixel(const Frame& frame, QPoint pixel);
QString describeLength(const Frame& frame, const QLineF& line);
/// Statistics of the pixels whose centres lie in the ellipse that fills `box`.
QStringList describeEllipse(const Frame& frame, const QRectF& box);

}  // namespace radask::ui
