#pragma once

#include <QScrollArea>

namespace radask::ui {

/// `content` at the full width and its own height, scrolling up and down where that does not fit.
QScrollArea* scrolling(QWidget* content);

}  // namespace radask::ui
