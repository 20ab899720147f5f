#include "ui/widgets/text_table.h"

#include <QGridLayout>

#include "ui/widgets/plain_text.h"

namespace radask::ui {

QWidget* textTable(const QStringList& headings, const QList<QStringList>& rows) {
  constexpr int widestCell = 150;
  auto* table = new QWidget;
  auto* grid = new QGridLayout(table);
  grid->setContentsMargins({});
  grid->setHorizontalSpacing(16);
  for (int row = 0; const auto& cells : QList<QStringList>{headings} + rows) {
    for (int column = 0; column < cells.size(); ++column) {
      auto* label = plainLabel({}, row == 0 ? "caption" : "");
      label->setWordWrap(false);
      label->setText(label->fontMetrics().elidedText(cells[column], Qt::ElideMiddle, widestCell));
      grid->addWidget(label, row, column, column == 0 ? Qt::AlignLeft : Qt::AlignRight);
    }
    ++row;
  }
  return table;
}

}  // namespace radask::ui
