#include "ui/models/models_page.h"

#include <QBoxLayout>

#include "app/evaluation/comparison_job.h"
#include "app/jobs/training_order.h"
#include "ui/models/compare_bar.h"
#include "ui/models/compare_panel.h"
#include "ui/models/model_card.h"
#include "ui/models/model_list.h"
#include "ui/widgets/error_banner.h"
#include "ui/widgets/scrolling.h"

namespace radask::ui {

ModelsPage::ModelsPage(JobMonitor& monitor)
    : monitor_(monitor),
      models_(new ModelList(monitor.workspaceFolder())),
      comparing_(new ComparePanel(monitor)) {
  auto* banner = new ErrorBanner;
  auto* card = new ModelCard(monitor.workspaceFolder());
  auto* left = new QFrame;
  left->setObjectName("card");
  left->setFixedWidth(400);
  auto* leftColumn = new QVBoxLayout(left);
  leftColumn->addWidget(models_, 2);
  leftColumn->addSpacing(6);
  leftColumn->addWidget(scrolling(card), 3);
  auto* columns = new QHBoxLayout;
  columns->setContentsMargins(6, 6, 6, 6);
  columns->addWidget(left);
  columns->addWidget(comparing_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(banner);
  layout->addLayout(columns, 1);

  connect(models_, &ModelList::failed, banner, &ErrorBanner::report);
  connect(comparing_, &ComparePanel::failed, banner, &ErrorBanner::report);
  connect(models_, &ModelList::activeChanged, this, &ModelsPage::activeChanged);
  connect(models_, &ModelList::listed, &comparing_->bar(), &CompareBar::setModels);
  connect(models_, &ModelList::chosen, this, [this, card](const ModelEntry& model) {
    card->setModel(model.name);
    if (std::exchange(chosen_, model.name) != model.name) comparing_->bar().choose(model.parent, model.name);
  });
  connect(comparing_, &ComparePanel::shown, models_, &ModelList::refresh);
  connect(&monitor, &JobMonitor::ended, this, [this] {
    if (isVisible()) models_->refresh();
  });
}

bool ModelsPage::showsResultOf(const Job& job) {
  return job.kind == comparisonJobKind || (job.kind == trainingJobKind && job.state == JobState::Done);
}

void ModelsPage::showResultOf(const Job& job) {
  if (job.kind == comparisonJobKind) return comparing_->showJob(job.id);
  const auto model = modelMadeBy(job);
  models_->refresh(model);
  const auto& jobs = monitor_.jobs();
  const auto followed = std::ranges::find_if(
      jobs, [&](const Job& later) { return later.id > job.id && newModelOf(later) == model; });
  comparing_->showJob(followed != jobs.end() ? followed->id : ComparePanel::none);
}

void ModelsPage::showEvent(QShowEvent* /*event*/) {
  models_->refresh();
  comparing_->bar().refreshDatasets();
}

}  // namespace radask::ui
