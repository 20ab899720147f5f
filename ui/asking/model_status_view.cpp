#include "ui/asking/model_status_view.h"

#include <QProgressBar>
#include <QPushButton>
#include <QVBoxLayout>

#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

using Stage = ModelStatus::Stage;

constexpr int progressSteps = 1000;

QString describe(const ModelStatus& status) {
  const auto size = [](qint64 bytes) {
    return QLocale().formattedDataSize(bytes, 0, QLocale::DataSizeSIFormat);
  };
  switch (status.stage) {
    case Stage::Loading:
      return ModelStatusView::tr("Loading the model… You can ask already.");
    case Stage::AwaitingDownload:
      return ModelStatusView::tr(
          "The model needs its public encoders, once. Click Download, or just ask. Nothing about you or your "
          "images is sent.");
    case Stage::Downloading:
      return status.bytesTotal > 0 ? ModelStatusView::tr("Downloading %1: %2 of %3")
                                         .arg(status.detail, size(status.bytesDone), size(status.bytesTotal))
                                   : ModelStatusView::tr("Downloading %1…").arg(status.detail);
    case Stage::Ready:
      return ModelStatusView::tr("Model %1 · %2").arg(status.model, status.detail);
    case Stage::Failed:
      break;
  }
  return ModelStatusView::tr("The model did not load. The viewer works without it.");
}

}  // namespace

ModelStatusView::ModelStatusView(Assistant& assistant)
    : state_(plainLabel({}, "caption")),
      failure_(plainLabel({}, "error")),
      progress_(new QProgressBar),
      retry_(new QPushButton) {
  failure_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  progress_->setTextVisible(false);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(state_);
  layout->addWidget(progress_);
  layout->addWidget(failure_);
  layout->addWidget(retry_, 0, Qt::AlignLeft);

  connect(&assistant, &Assistant::statusChanged, this, &ModelStatusView::showStatus);
  connect(retry_, &QPushButton::clicked, &assistant, &Assistant::load);
  showStatus({});
}

void ModelStatusView::showStatus(const ModelStatus& status) {
  const bool failed = status.stage == Stage::Failed;
  const bool measured = status.stage == Stage::Downloading && status.bytesTotal > 0;
  state_->setText(describe(status));
  failure_->setText(status.detail);
  failure_->setVisible(failed);
  retry_->setText(failed ? tr("Try again") : tr("Download"));
  retry_->setVisible(failed || status.stage == Stage::AwaitingDownload);
  progress_->setVisible(status.stage == Stage::Loading || status.stage == Stage::Downloading);
  progress_->setMaximum(measured ? progressSteps : 0);
  if (measured) progress_->setValue(static_cast<int>(progressSteps * status.bytesDone / status.bytesTotal));
}

}  // namespace radask::ui
