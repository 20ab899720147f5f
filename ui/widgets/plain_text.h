#pragma once

#include <QLabel>

namespace radask::ui {

/// A wrapping label that never reads its text as markup. `role` picks a style in the theme.
QLabel* plainLabel(const QString& text = {}, const char* role = "");

/// Qt guesses whether a tool tip is markup; this makes it show `text` as it is.
QString plainToolTip(const QString& text);

/// The parts that are not empty, with `separator` between them.
QString joined(QStringList parts, const QString& separator = " · ");

/// "1 image", "2,000 images".
QString counted(qsizetype count, const QString& singular, const QString& plural);

/// "87%", but never a rounded "0%" or "100%", which would claim certainty.
QString percent(double fraction);

}  // namespace radask::ui
