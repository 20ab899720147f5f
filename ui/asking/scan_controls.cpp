#include "ui/asking/scan_controls.h"

#include <algorithm>

#include <QProgressBar>
#include <QPushButton>
#include <QVBoxLayout>

#include "ui/asking/conversation.h"
#include "ui/viewer/viewport.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

ScanControls::ScanControls(Conversation& conversation)
    : conversation_(conversation),
      start_(new QPushButton(tr("Ask the series"))),
      report_(new QWidget),
      caption_(plainLabel({}, "heading")),
      count_(plainLabel({}, "caption")),
      progress_(new QProgressBar),
      highest_(new QPushButton(tr("Go to highest"))),
      end_(new QPushButton) {
  start_->setToolTip(tr("Score the chosen answer on every slice, and plot the scores along the scroll bar"));
  progress_->setTextVisible(false);
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(highest_);
  buttons->addWidget(end_);
  auto* reportLayout = new QVBoxLayout(report_);
  reportLayout->setContentsMargins({});
  reportLayout->addWidget(caption_);
  reportLayout->addWidget(count_);
  reportLayout->addWidget(progress_);
  reportLayout->addLayout(buttons);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(start_);
  layout->addWidget(report_);
  for (auto* button : {start_, highest_, end_}) button->setFocusPolicy(Qt::TabFocus);

  connect(start_, &QPushButton::clicked, &conversation, &Conversation::scanSeries);
  connect(highest_, &QPushButton::clicked, this, &ScanControls::goToHighest);
  connect(end_, &QPushButton::clicked, this, [this] {
    SeriesScan& scan = *conversation_.scan();
    scan.isRunning() ? scan.stop() : conversation_.clearScan();
  });
  connect(&conversation, &Conversation::choiceChanged, this, &ScanControls::showScan);
  connect(&conversation, &Conversation::scanChanged, this, &ScanControls::showScan);
  showScan();
}

void ScanControls::showScan() {
  const SeriesScan* scan = conversation_.scan();
  start_->setVisible(scan == nullptr && conversation_.canScan());
  report_->setVisible(scan != nullptr);
  if (scan == nullptr) return;

  const int slices = static_cast<int>(scan->scores().size());
  const int scored = slices - static_cast<int>(std::ranges::count(scan->scores(), std::optional<double>()));
  caption_->setText(tr("Score per slice for “%1”").arg(scan->request().candidate.answer));
  count_->setText(joined({scan->request().question,
                          tr("%1 of %2 slices scored, each on its own. This is not an answer for the study.")
                              .arg(scored)
                              .arg(slices),
                          scan->failure()},
                         "\n"));
  progress_->setMaximum(slices);
  progress_->setValue(scored);
  progress_->setVisible(scan->isRunning());
  highest_->setEnabled(scored > 0);
  end_->setText(scan->isRunning() ? tr("Stop") : tr("Clear"));
}

void ScanControls::goToHighest() {
  const SliceScores& scores = conversation_.scan()->scores();
  conversation_.viewport().goTo(static_cast<int>(std::ranges::max_element(scores) - scores.begin()));
}

}  // namespace radask::ui
