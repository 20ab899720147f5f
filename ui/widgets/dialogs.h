#pragma once

#include <functional>

#include <QFileDialog>

namespace radask::ui {

// These return at once, and call back if the user agrees.

void choosePaths(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                 const std::function<void(const QStringList&)>& use);

void chooseNewFile(QWidget* parent, const QString& title, const QString& suggestedName,
                   const std::function<void(const QString&)>& use);

/// `verb` labels the button that agrees.
void confirm(QWidget* parent, const QString& question, const QString& verb,
             const std::function<void()>& proceed);

/// `details` fold out under the message.
void inform(QWidget* parent, const QString& message, const QString& details = {});

}  // namespace radask::ui
