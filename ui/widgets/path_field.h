#pragma once

#include <QFileDialog>
#include <QLineEdit>

namespace radask::ui {

/// A field for a path, with a button that opens a file dialog.
QLineEdit* pathField(const QString& title, QFileDialog::FileMode mode);

}  // namespace radask::ui
