#pragma once

#include <QDialog>

namespace radask::ui {

/// The keys that work on `page`, read from its commands, and those that work all over its window.
QDialog* keySheet(QWidget& page);

}  // namespace radask::ui
