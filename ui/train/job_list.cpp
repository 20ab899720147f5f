#include "ui/train/job_list.h"

#include <ranges>

#include <QHeaderView>

#include "ui/jobs/job_indicator.h"

namespace radask::ui {

JobList::JobList(JobMonitor& monitor) : monitor_(monitor) {
  setHeaderLabels({tr("Job"), tr("What"), tr("State")});
  setAccessibleName(tr("Jobs"));
  setRootIsDecorated(false);
  setFixedHeight(128);
  header()->setStretchLastSection(false);
  header()->resizeSection(0, 44);
  header()->setSectionResizeMode(1, QHeaderView::Stretch);
  header()->resizeSection(2, 230);
  connect(&monitor, &JobMonitor::changed, this, &JobList::refresh);
  connect(this, &QTreeWidget::currentItemChanged, this,
          [this](const QTreeWidgetItem* item) { choose(item->text(0).toLongLong()); });
  refresh();
}

void JobList::choose(std::int64_t job) {
  chosen_ = job;
  refresh();
  Q_EMIT chosen(job);
}

void JobList::refresh() {
  constexpr int mostListed = 200;
  const QSignalBlocker quietly(this);
  int row = 0;
  for (const auto& job : monitor_.jobs() | std::views::reverse | std::views::take(mostListed)) {
    auto* item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
    item->setText(0, QString::number(job.id));
    item->setText(1, job.title);
    item->setText(2, stateText(job));
    if (job.id == chosen_ && item != currentItem()) setCurrentItem(item);
    ++row;
  }
  while (topLevelItemCount() > row) delete topLevelItem(row);
}

}  // namespace radask::ui
