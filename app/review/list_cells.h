#pragma once

#include <QRectF>

#include "app/asking/answer.h"

// Lists as JSON text, the same in the workspace and in tables. The readers throw an Error.

namespace radask {

/// [[x, y, width, height], …]; empty for no boxes.
QString boxesText(const QList<QRectF>& boxes);
/// Also reads objects with those four fields, a single box, and "x, y, width, height; …".
QList<QRectF> parseBoxes(const QString& text);

QString candidatesText(const std::vector<Candidate>& candidates);
/// Also reads them as `ask` prints them.
std::vector<Candidate> parseCandidates(const QString& text);

}  // namespace radask
