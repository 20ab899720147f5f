#include "ui/widgets/error_banner.h"

#include <QHBoxLayout>
#include <QToolButton>

#include "ui/theme.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

ErrorBanner::ErrorBanner(QWidget* parent) : QFrame(parent), message_(plainLabel()) {
  setObjectName("errorBanner");
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
  message_->setTextInteractionFlags(Qt::TextSelectableByMouse);

  auto* dismiss = new QToolButton;
  dismiss->setIcon(theme::icon("close"));
  dismiss->setText(tr("Dismiss"));
  connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);

  auto* layout = new QHBoxLayout(this);
  layout->addWidget(message_, 1);
  layout->addWidget(dismiss, 0, Qt::AlignTop);
  hide();
}

void ErrorBanner::report(const QString& cause) {
  message_->setText(cause);
  show();
}

}  // namespace radask::ui
