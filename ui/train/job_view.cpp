#include "ui/train/job_view.h"

#include <QBoxLayout>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>

#include "app/evaluation/comparison_job.h"
#include "app/jobs/masked_samples.h"
#include "app/jobs/measure_text.h"
#include "app/jobs/training_order.h"
#include "ui/jobs/job_indicator.h"
#include "ui/studies/in_workspace.h"
#include "ui/theme.h"
#include "ui/train/sample_view.h"
#include "ui/when_done.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/line_plot.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/scrolling.h"

namespace radask::ui {
namespace {

QList<QPointF> pointsOf(const std::map<int, double>& byStep, double scale) {
  QList<QPointF> points;
  for (const auto& [step, value] : byStep) points.emplace_back(step, scale * value);
  return points;
}

}  // namespace

JobView::JobView(JobMonitor& monitor)
    : monitor_(monitor),
      state_(plainLabel({}, "heading")),
      trouble_(plainLabel({}, "warning")),
      bar_(new QProgressBar),
      stop_(new QPushButton(tr("Stop"))),
      resume_(new QPushButton(tr("Resume"))),
      result_(new QPushButton(tr("See the result"))),
      delete_(new QPushButton(tr("Delete job"))),
      loss_(new LinePlot(tr("Step"), tr("The loss shows from the first step."))),
      accuracy_(new LinePlot(tr("Step"), tr("No validation score yet."))),
      samples_(new SampleView),
      samplesArea_(scrolling(samples_)),
      log_(new QPlainTextEdit) {
  result_->setProperty("role", "primary");
  trouble_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  loss_->setObjectName("lossPlot");
  log_->setReadOnly(true);
  log_->setAccessibleName(tr("Log"));
  log_->setFrameShape(QFrame::NoFrame);

  auto* top = new QHBoxLayout;
  top->addWidget(state_, 1);
  for (auto* button : {stop_, resume_, result_, delete_}) top->addWidget(button);
  auto* plotArea = new QWidget;
  auto* plots = new QHBoxLayout(plotArea);
  plots->setContentsMargins({});
  plots->addWidget(loss_, 1);
  plots->addWidget(accuracy_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addLayout(top);
  layout->addWidget(bar_);
  layout->addWidget(trouble_);
  layout->addWidget(plotArea, 2);
  layout->addWidget(samplesArea_, 3);
  layout->addWidget(log_, 2);
  samplesArea_->hide();

  const auto fail = std::bind_front(&JobView::failed, this);
  connect(&monitor, &JobMonitor::changed, this, &JobView::refresh);
  connect(stop_, &QPushButton::clicked, this, [this, fail] { monitor_.cancel(job_, this, fail); });
  connect(resume_, &QPushButton::clicked, this, [this, fail] { monitor_.resume(job_, this, fail); });
  connect(result_, &QPushButton::clicked, this,
          [this] { Q_EMIT resultRequested(Job(*monitor_.find(job_))); });
  connect(delete_, &QPushButton::clicked, this, [this, fail] {
    confirm(this, tr("Delete this job with its log and checkpoint? A model that it made stays."),
            tr("Delete"), [this, fail, job = job_] { monitor_.remove(job, this, fail); });
  });
  refresh();
}

void JobView::setJob(std::int64_t job) {
  if (std::exchange(job_, job) == job) return;
  reading_ = std::make_unique<QObject>();
  lastEntry_ = 0;
  curves_ = {};
  samplesArea_->hide();
  log_->clear();
  append({});
  refresh();
}

void JobView::refresh() {
  const auto* job = monitor_.find(job_);
  if (job == nullptr) return;
  const bool isDone = job->state == JobState::Done;
  const bool isTraining = job->kind == trainingJobKind;
  state_->setText(job->title + ": " + stateText(*job));
  trouble_->setText(job->reason + job->stallWarning());
  trouble_->setVisible(!trouble_->text().isEmpty());
  showProgress(*bar_, job);
  stop_->setVisible(job->isPending());
  stop_->setEnabled(!job->stopping || job->state == JobState::Queued);
  resume_->setVisible(!job->isPending() && !isDone);
  result_->setVisible(isDone && (isTraining || job->kind == comparisonJobKind));
  delete_->setVisible(!job->isPending());
  loss_->parentWidget()->setVisible(isTraining);
  readLog();
}

void JobView::readLog() {
  const auto read = [job = job_, after = lastEntry_](Workspace& workspace) {
    return JobStore(workspace).log(job, after);
  };
  whenDone(inWorkspace(monitor_.workspaceFolder(), read), reading_.get(),
           std::bind_front(&JobView::append, this), std::bind_front(&JobView::failed, this));
}

void JobView::append(const std::vector<JobLogEntry>& entries) {
  QStringList lines;
  for (const auto& entry : entries) {
    if (entry.id <= lastEntry_) continue;  // slow reads overlap
    lastEntry_ = entry.id;
    curves_.add(entry);
    if (!entry.text.isEmpty()) lines << entry.text;
  }
  if (!lines.isEmpty()) log_->appendPlainText(lines.join('\n'));
  if (!lines.isEmpty() && curves_.validation.contains("loss")) readSamples();
  plot();
}

void JobView::readSamples() {
  const auto show = [this, job = job_](const std::vector<MaskedSample>& samples) {
    if (job != job_) return;
    samples_->setSamples(samples);
    samplesArea_->setVisible(!samples.empty());
  };
  const auto read = [job = job_](Workspace& workspace) { return MaskedSamples(workspace, job).read(); };
  whenDone(inWorkspace(monitor_.workspaceFolder(), read), this, show,
           std::bind_front(&JobView::failed, this));
}

void JobView::plot() {
  const QMap<QString, QColor> objectives{
      {"ITM", theme::measurement}, {"MIM", theme::warning}, {"MLM", theme::error}};
  std::vector<PlotLine> losses{{tr("Training loss"), theme::accent, pointsOf(curves_.loss, 1)}};
  std::vector<PlotLine> shares;
  for (const auto& [measure, curve] : curves_.validation) {
    const auto title = QString::fromStdString(titleOf(measure));
    const auto objective = title.section(' ', 0, 0);
    if (isShare(measure)) {
      shares.push_back({objectives.contains(objective) ? tr("%1, % right").arg(objective)
                                                       : tr("Validation %1, %").arg(title),
                        objectives.value(objective, theme::measurement), pointsOf(curve, 100), true});
    } else if (objectives.contains(objective)) {
      losses.front().name = tr("Loss");  // four names must fit one legend
      losses.push_back({objective, objectives[objective], pointsOf(curve, 1), true});
    }
  }
  loss_->setLines(std::move(losses));
  accuracy_->setLines(std::move(shares));
}

}  // namespace radask::ui
