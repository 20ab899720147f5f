#include "ui/widgets/commands.h"

#include <QMenu>
#include <QToolButton>

#include "ui/theme.h"

namespace radask::ui {
namespace {

QAction* addAction(QWidget& scope, const Command& command) {
  auto* action = scope.addAction(command.text, command.key);
  action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
  action->setShortcutVisibleInContextMenu(true);
  if (!command.icon.isEmpty()) action->setIcon(theme::icon(command.icon));
  if (!command.key.isEmpty()) {
    action->setToolTip(
        QString("%1 (%2)").arg(action->iconText(), command.key.toString(QKeySequence::NativeText)));
  }
  return action;
}

}  // namespace

QAction* addCommand(QWidget& scope, const Command& command, const std::function<void()>& run) {
  auto* action = addAction(scope, command);
  QObject::connect(action, &QAction::triggered, &scope, run);
  return action;
}

QAction* addSwitch(QWidget& scope, const Command& command, const std::function<void(bool)>& set) {
  auto* action = addAction(scope, command);
  action->setCheckable(true);
  action->setAutoRepeat(false);
  QObject::connect(action, &QAction::triggered, &scope, set);
  return action;
}

QToolButton* commandButton(QAction* command) {
  auto* button = new QToolButton;
  button->setDefaultAction(command);
  button->setFocusPolicy(Qt::TabFocus);
  return button;
}

QToolButton* menuButton(QMenu* menu) {
  auto* button = new QToolButton;
  button->setText(menu->title() + " ▾");
  button->setMenu(menu);
  button->setPopupMode(QToolButton::InstantPopup);
  button->setFocusPolicy(Qt::TabFocus);
  return button;
}

}  // namespace radask::ui
