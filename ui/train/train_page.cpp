#include "ui/train/train_page.h"

#include <QBoxLayout>
#include <QPushButton>

#include "ui/train/job_list.h"
#include "ui/train/job_view.h"
#include "ui/train/plan_view.h"
#include "ui/train/training_form.h"
#include "ui/widgets/error_banner.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/scrolling.h"

namespace radask::ui {

TrainPage::TrainPage(JobMonitor& monitor)
    : monitor_(monitor),
      banner_(new ErrorBanner),
      form_(new TrainingForm(monitor.workspaceFolder())),
      plan_(new PlanView(monitor.workspaceFolder())),
      start_(new QPushButton(tr("Start training"))),
      jobs_(new JobList(monitor)) {
  auto* form = scrolling(form_);
  form->setFixedWidth(330);
  auto* columns = new QHBoxLayout;
  columns->setContentsMargins(6, 6, 6, 6);
  columns->addWidget(form);
  columns->addWidget(planColumn());
  columns->addWidget(jobColumn(), 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(banner_);
  layout->addLayout(columns, 1);

  connect(form_, &TrainingForm::failed, banner_, &ErrorBanner::report);
  connect(form_, &TrainingForm::changed, this, [this] {
    auto request = form_->request();
    request.runtime = monitor_.runtime();
    plan_->setRequest(request);
  });
  connect(plan_, &PlanView::trainableChanged, this, [this](bool trainable) {
    isTrainable_ = trainable;
    updateStartButton();
  });
  connect(start_, &QPushButton::clicked, this, &TrainPage::start);
  connect(&monitor, &JobMonitor::ended, form_, [this] {
    if (isVisible()) form_->refresh();
  });
  updateStartButton();
  if (!monitor.jobs().empty()) showJob(monitor.jobs().back().id);
}

QWidget* TrainPage::planColumn() {
  start_->setObjectName("startTraining");
  start_->setProperty("role", "primary");
  auto* column = new QFrame;
  column->setObjectName("card");
  column->setFixedWidth(350);
  auto* layout = new QVBoxLayout(column);
  layout->addWidget(scrolling(plan_), 1);
  layout->addWidget(start_);
  layout->addWidget(
      plainLabel(tr("It runs in the background, even if you close the window. A fine-tune is then compared "
                    "with the model it started from. It does not become active by itself."),
                 "caption"));
  return column;
}

QWidget* TrainPage::jobColumn() {
  auto* view = new JobView(monitor_);
  auto* hint = plainLabel({}, "muted");
  hint->setAlignment(Qt::AlignCenter);
  auto* column = new QWidget;
  auto* layout = new QVBoxLayout(column);
  layout->addWidget(jobs_);
  layout->addWidget(view, 1);
  layout->addWidget(hint, 1);

  const auto showChosen = [this, view, hint] {
    const bool hasJobs = !monitor_.jobs().empty();
    jobs_->setVisible(hasJobs);
    view->setVisible(view->hasJob());
    hint->setVisible(!view->hasJob());
    hint->setText(hasJobs ? tr("Choose a job to see its curves and log.")
                          : tr("Once you start, the curves and the log show here."));
  };
  connect(jobs_, &JobList::chosen, view, &JobView::setJob);
  connect(jobs_, &JobList::chosen, view, showChosen);
  connect(&monitor_, &JobMonitor::changed, view, showChosen);
  connect(view, &JobView::failed, banner_, &ErrorBanner::report);
  connect(view, &JobView::resultRequested, this, &TrainPage::resultRequested);
  showChosen();
  return column;
}

void TrainPage::showJob(std::int64_t job) { jobs_->choose(job); }

void TrainPage::showEvent(QShowEvent* /*event*/) {
  form_->refresh();
  plan_->retry();
}

void TrainPage::updateStartButton() { start_->setEnabled(isTrainable_ && !isStarting_); }

void TrainPage::start() {
  const auto setStarting = [this](bool starting) {
    isStarting_ = starting;
    updateStartButton();
  };
  setFocus();  // or the button, once disabled, would hand it to the form
  setStarting(true);
  banner_->hide();
  monitor_.submit(
      [request = form_->request()](Workspace& workspace) { return trainingOrder(workspace, request); }, this,
      [=, this](std::int64_t job) {
        setStarting(false);
        showJob(job);
        form_->suggestNextName();
      },
      [=, this](const QString& cause) {
        setStarting(false);
        banner_->report(cause);
      });
}

}  // namespace radask::ui
