#include "ui/pages.h"

#include <array>

#include <QBoxLayout>
#include <QFrame>
#include <QStackedLayout>
#include <QToolButton>

#include "ui/widgets/commands.h"

namespace radask::ui {
namespace {

Command commandFor(Page page) {
  const std::array titles{Pages::tr("Read"), Pages::tr("Review"), Pages::tr("Search"), Pages::tr("Train"),
                          Pages::tr("Models")};
  const int place = static_cast<int>(page);
  return {.text = titles.at(place), .key = Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + place)};
}

}  // namespace

Pages::Pages() : tabs_(new QHBoxLayout(new QFrame)), stack_(new QStackedLayout) {
  tabs_->parentWidget()->setObjectName("pageBar");
  tabs_->setContentsMargins(6, 0, 6, 0);
  tabs_->setSpacing(0);
  tabs_->addStretch();

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(tabs_->parentWidget());
  layout->addLayout(stack_, 1);
}

void Pages::add(Page page, std::function<QWidget*()> build) {
  auto* action = addSwitch(*this, commandFor(page), [this, page](bool /*on*/) { turnTo(page); });
  action->setShortcutContext(Qt::WindowShortcut);
  auto* tab = new QToolButton;
  tab->setDefaultAction(action);
  tab->setFocusPolicy(Qt::NoFocus);
  const auto entry = entries_.emplace(page, Entry{tab, std::move(build)}).first;
  tabs_->insertWidget(static_cast<int>(std::distance(entries_.begin(), entry)), tab);
}

QWidget& Pages::turnTo(Page page) {
  Entry& entry = entries_.at(page);
  if (entry.widget == nullptr) {
    entry.widget = entry.build();
    stack_->addWidget(entry.widget);
  }
  for (const auto& [each, listed] : entries_) listed.tab->defaultAction()->setChecked(each == page);
  QWidget* lastFocused = entry.widget->focusWidget();
  stack_->setCurrentWidget(entry.widget);
  (lastFocused != nullptr && lastFocused->isVisible() ? lastFocused : entry.widget)->setFocus();
  Q_EMIT turned(page);
  return *entry.widget;
}

void Pages::discard(Page page) {
  Entry& entry = entries_.at(page);
  const bool isShown = entry.widget == stack_->currentWidget();
  delete std::exchange(entry.widget, nullptr);
  if (isShown) turnTo(page);
}

void Pages::addMenu(QMenu* menu, std::optional<Page> onlyOn) {
  auto* button = menuButton(menu);
  tabs_->addWidget(button);
  connect(this, &Pages::turned, button,
          [=](Page page) { button->setEnabled(page == onlyOn.value_or(page)); });
}

QWidget& Pages::current() const { return *stack_->currentWidget(); }

}  // namespace radask::ui
