#include "ui/models/compare_panel.h"

#include <QComboBox>
#include <QProgressBar>
#include <QVBoxLayout>

#include "app/evaluation/comparison_job.h"
#include "ui/jobs/job_indicator.h"
#include "ui/models/compare_bar.h"
#include "ui/models/comparison_view.h"
#include "ui/studies/in_workspace.h"
#include "ui/when_done.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

ComparePanel::ComparePanel(JobMonitor& monitor)
    : monitor_(monitor),
      bar_(new CompareBar(monitor.workspaceFolder())),
      comparisons_(new QComboBox),
      state_(plainLabel({}, "muted")),
      progress_(new QProgressBar) {
  comparisons_->setAccessibleName(tr("Comparisons"));
  comparisons_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  state_->setAlignment(Qt::AlignCenter);
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(bar_);
  layout->addWidget(comparisons_);
  layout->addWidget(progress_);
  layout->addWidget(state_, 1);

  connect(bar_, &CompareBar::requested, this, &ComparePanel::start);
  connect(bar_, &CompareBar::failed, this, &ComparePanel::failed);
  connect(comparisons_, &QComboBox::activated, this,
          [this] { showJob(comparisons_->currentData().toLongLong()); });
  connect(&monitor, &JobMonitor::changed, this, &ComparePanel::refresh);
  refresh();
}

void ComparePanel::start(const QString& oldModel, const QString& newModel, const QString& dataset) {
  const auto order = [=](Workspace& workspace) {
    return comparisonOrder(workspace, {{oldModel, newModel}, dataset, splitToCompareOn(workspace, dataset)});
  };
  monitor_.submit(order, this, std::bind_front(&ComparePanel::showJob, this),
                  std::bind_front(&ComparePanel::failed, this));
}

void ComparePanel::showJob(std::int64_t job) {
  if (std::exchange(job_, job) != job) outcome_.reset();
  refresh();
}

void ComparePanel::listComparisons() {
  for (int row = comparisons_->count() - 1; row >= 0; --row) {
    if (monitor_.find(comparisons_->itemData(row).toLongLong()) == nullptr) comparisons_->removeItem(row);
  }
  const auto newestListed = comparisons_->itemData(0).toLongLong();
  for (const auto& job : monitor_.jobs()) {
    if (job.kind != comparisonJobKind || job.id <= newestListed) continue;
    comparisons_->insertItem(0, tr("Job %1: %2").arg(QString::number(job.id), job.title), qint64{job.id});
    if (!isVisible() || job_ == none) {  // but never take away what the user is reading
      job_ = job.id;
      outcome_.reset();
    }
  }
  comparisons_->setVisible(comparisons_->count() > 0);
}

void ComparePanel::refresh() {
  listComparisons();
  if (monitor_.find(job_) == nullptr) outcome_.reset();
  if (const int row = comparisons_->findData(qint64{job_}); row != comparisons_->currentIndex())
    comparisons_->setCurrentIndex(row);

  const auto* job = monitor_.find(job_);
  const bool isDone = job != nullptr && job->state == JobState::Done;
  showProgress(*progress_, job);
  state_->setVisible(!isDone);
  state_->setText(
      job != nullptr
          ? joined({stateText(*job), job->reason, job->stallWarning()}, "\n")
          : tr("Choose two models and some data, to see what the new model fixed and what it broke.\n"
               "A fine-tune from the Train page is compared by itself."));
  if (isDone && !outcome_) load();
}

void ComparePanel::load() {
  outcome_ = std::make_unique<QWidget>();
  auto* holder = new QVBoxLayout(outcome_.get());
  holder->setContentsMargins({});
  static_cast<QVBoxLayout*>(layout())->addWidget(outcome_.get(), 1);
  const auto show = [this, holder](const Comparison& comparison) {
    holder->addWidget(new ComparisonView(comparison, monitor_.workspaceFolder(), monitor_.runtime()));
    Q_EMIT shown(comparison.models[1].name);
  };
  whenDone(inWorkspace(monitor_.workspaceFolder(),
                       [job = job_](Workspace& workspace) { return comparisonOf(workspace, job); }),
           outcome_.get(), show, std::bind_front(&ComparePanel::failed, this));
}

}  // namespace radask::ui
