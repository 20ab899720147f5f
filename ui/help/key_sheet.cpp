#include "ui/help/key_sheet.h"

#include <algorithm>

#include <QAction>
#include <QGridLayout>

#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

void addSection(QGridLayout& grid, const QString& title, QList<QAction*> commands) {
  constexpr int columns = 3;
  commands.removeIf([](const QAction* each) { return each->shortcut().isEmpty() || each->text().isEmpty(); });
  if (commands.isEmpty()) return;
  const int top = grid.rowCount();
  grid.addWidget(plainLabel(title, "heading"), top, 0, 1, -1, Qt::AlignBottom);
  grid.setRowMinimumHeight(top, 28);
  const auto rows = static_cast<int>((commands.size() + columns - 1) / columns);
  for (int place = 0; const auto* command : commands) {
    const auto [column, row] = std::div(place++, rows);
    const QString name = command->text().replace("&&", "&").remove(u'…');
    for (int cell = 2 * column;
         auto* label :
         {plainLabel(command->shortcut().toString(QKeySequence::NativeText), "key"), plainLabel(name)}) {
      label->setWordWrap(false);
      grid.addWidget(label, top + 1 + row, cell, cell % 2 == 0 ? Qt::AlignRight : Qt::AlignLeft);
      ++cell;
    }
  }
}

}  // namespace

QDialog* keySheet(QWidget& page) {
  auto* sheet = new QDialog(page.window());
  sheet->setAttribute(Qt::WA_DeleteOnClose);
  sheet->setWindowTitle(QObject::tr("Keys"));
  QList<QAction*> everywhere, here;
  for (auto* command : page.window()->findChildren<QAction*>()) {
    auto* scope = qobject_cast<QWidget*>(command->parent());
    if (scope == nullptr || scope->window() != page.window()) continue;
    if (page.isAncestorOf(scope)) here << command;
    if (scope != &page && scope->isAncestorOf(&page)) everywhere << command;
  }
  auto* grid = new QGridLayout(sheet);
  grid->setHorizontalSpacing(12);
  grid->setVerticalSpacing(3);
  grid->setSizeConstraint(QLayout::SetFixedSize);
  addSection(*grid, QObject::tr("On this page"), here);
  addSection(*grid, QObject::tr("On every page"), everywhere);
  grid->addWidget(
      plainLabel(
          QObject::tr("Hold H to see an image bare. Single keys sleep while you type, and Esc wakes them."),
          "muted"),
      grid->rowCount(), 0, 1, -1, Qt::AlignBottom);
  grid->setRowMinimumHeight(grid->rowCount() - 1, 28);
  return sheet;
}

}  // namespace radask::ui
