#include "ui/jobs/job_indicator.h"

#include <QApplication>
#include <QHBoxLayout>
#include <QProgressBar>
#include <QPushButton>

#include "ui/widgets/plain_text.h"

namespace radask::ui {

QString stateText(const Job& job) {
  switch (job.state) {
    case JobState::Queued:
      return JobIndicator::tr("Waiting");
    case JobState::Running:
      if (!job.stallWarning().isEmpty()) return JobIndicator::tr("Stalled");
      return job.stopping ? JobIndicator::tr("Stopping") : job.progress.text();
    case JobState::Interrupted:
      return JobIndicator::tr("Interrupted");
    case JobState::Cancelled:
      return JobIndicator::tr("Stopped");
    case JobState::Failed:
      return JobIndicator::tr("Failed");
    case JobState::Done:
      break;
  }
  return JobIndicator::tr("Done");
}

void showProgress(QProgressBar& bar, const Job* job) {
  constexpr int steps = 1000;
  bar.setTextVisible(false);
  bar.setVisible(job != nullptr && job->state == JobState::Running);
  bar.setMaximum(steps);
  if (job != nullptr) bar.setValue(qRound(steps * job->progress.fraction));
}

JobIndicator::JobIndicator(JobMonitor& monitor)
    : monitor_(monitor), text_(plainLabel()), bar_(new QProgressBar), show_(new QPushButton) {
  setObjectName("jobIndicator");
  text_->setWordWrap(false);
  bar_->setFixedWidth(80);
  show_->setText(tr("Show"));
  show_->setProperty("role", "chip");
  show_->setAccessibleName(tr("Show the job"));
  show_->setFocusPolicy(Qt::NoFocus);
  show_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);

  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(text_);
  layout->addWidget(bar_);
  layout->addWidget(show_);

  connect(&monitor, &JobMonitor::changed, this, &JobIndicator::refresh);
  connect(&monitor, &JobMonitor::ended, this, [this](const Job& job) {
    if (job.state == JobState::Cancelled) return;
    unseen_ = job;
    refresh();
    QApplication::alert(window());
  });
  connect(show_, &QPushButton::clicked, this, [this] {
    Q_EMIT showRequested(Job(*shownJob()));
    unseen_.reset();
    refresh();
  });
  refresh();
}

const Job* JobIndicator::shownJob() const {
  if (unseen_ && unseen_->state != JobState::Done) return &*unseen_;
  const auto& jobs = monitor_.jobs();
  if (const auto running = std::ranges::find_if(jobs, &Job::isPending); running != jobs.end())
    return &*running;
  return unseen_ ? &*unseen_ : nullptr;
}

void JobIndicator::refresh() {
  if (unseen_) {
    const auto* now = monitor_.find(unseen_->id);
    if (now == nullptr || now->state != unseen_->state) unseen_.reset();  // deleted or resumed
  }
  const auto* job = shownJob();
  text_->setVisible(job != nullptr);
  show_->setVisible(job != nullptr);
  showProgress(*bar_, job);
  if (job == nullptr) return;
  const auto title = text_->fontMetrics().elidedText(job->title, Qt::ElideRight, 240);
  text_->setText(title + ": " + stateText(*job));
}

}  // namespace radask::ui
