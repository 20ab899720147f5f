#pragma once

#include <QMenu>

#include "inference/engine/runtime.h"

namespace radask::ui {

class Pages;

class HelpMenu : public QMenu {
  Q_OBJECT

 public:
  HelpMenu(Pages& pages, const Runtime& runtime);

 private:
  QWidget* manual_ = nullptr;  // until it is first asked for
};

}  // namespace radask::ui
