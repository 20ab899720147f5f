#include "ui/viewer/viewer.h"

#include <algorithm>

#include <QApplication>
#include <QGridLayout>

#include "ui/theme.h"

namespace radask::ui {

Viewer::Viewer() {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->setSpacing(0);
  for (auto*& viewport : viewports_) {
    viewport = new Viewport(options_);
    viewport->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);  // equal cells
    grid->addWidget(viewport, grid->count() / 2, grid->count() % 2);
    connect(viewport, &Viewport::stackChanged, this, [this, viewport] {
      if (viewport == active_) Q_EMIT activeStackChanged();
    });
    connect(&viewport->view(), &ImageView::edited, this, [this, viewport] {
      if (viewport == active_) Q_EMIT activeViewChanged();
    });
    connect(qApp, &QApplication::focusChanged, viewport, [this, viewport](QWidget* /*old*/, QWidget* now) {
      if (now == &viewport->view() && viewport != active_) activate(viewport);
    });
  }
  active_ = viewports_.front();
  setViewportCount(1);
}

void Viewer::setViewportCount(int count) {
  Viewport* const wasActive = active_;
  for (int place = 0; place < std::ssize(viewports_); ++place) viewports_[place]->setVisible(place < count);
  activate(wasActive->isHidden() ? viewports_.front() : wasActive);
  if (isVisible()) setFocus();
}

int Viewer::viewportCount() const {
  return static_cast<int>(std::ranges::count(viewports_, false, &QWidget::isHidden));
}

void Viewer::activate(Viewport* viewport) {
  active_ = viewport;
  setFocusProxy(viewport);
  const bool severalShown = !viewports_[1]->isHidden();
  for (auto* each : viewports_) theme::setSelected(*each, severalShown && each == viewport);
  Q_EMIT activeStackChanged();
  Q_EMIT activeViewChanged();
}

}  // namespace radask::ui
