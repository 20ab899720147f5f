#pragma once

#include <functional>

#include <QAction>

class QMenu;
class QToolButton;

namespace radask::ui {

struct Command {
  QString text;
  QString icon;
  QKeySequence key;
};

/// An action whose key works while the focus is inside `scope`. So a viewer's single keys sleep while the
/// user types elsewhere.
QAction* addCommand(QWidget& scope, const Command& command, const std::function<void()>& run);

/// Likewise, for an action that is on or off.
QAction* addSwitch(QWidget& scope, const Command& command, const std::function<void(bool)>& set);

/// A tool button for a command, which leaves the focus where it is.
QToolButton* commandButton(QAction* command);

/// A tool button that opens `menu`, and leaves the focus where it is.
QToolButton* menuButton(QMenu* menu);

}  // namespace radask::ui
