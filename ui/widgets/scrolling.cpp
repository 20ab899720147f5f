#include "ui/widgets/scrolling.h"

#include <QVBoxLayout>

namespace radask::ui {

QScrollArea* scrolling(QWidget* content) {
  auto* holder = new QWidget;
  auto* layout = new QVBoxLayout(holder);
  layout->setContentsMargins({});
  layout->addWidget(content);
  layout->addStretch(1);
  auto* area = new QScrollArea;
  area->setWidget(holder);
  area->setWidgetResizable(true);
  area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  area->setFocusPolicy(Qt::NoFocus);
  holder->setAutoFillBackground(false);
  area->viewport()->setAutoFillBackground(false);
  return area;
}

}  // namespace radask::ui
