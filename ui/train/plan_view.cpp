#include "ui/train/plan_view.h"

#include <QVBoxLayout>

#include "ui/widgets/plain_text.h"
#include "ui/widgets/text_table.h"

namespace radask::ui {
namespace {

QWidget* countsOf(const TrainingPlan& plan) {
  const QLocale locale;
  QList<QStringList> rows;
  for (const auto& source : plan.sources)
    rows << QStringList{source.name, locale.toString(source.training), locale.toString(source.validation),
                        locale.toString(source.test)};
  return textTable({{}, PlanView::tr("Training"), PlanView::tr("Validation"), PlanView::tr("Test")}, rows);
}

}  // namespace

PlanView::PlanView(QString workspaceFolder) : workspaceFolder_(std::move(workspaceFolder)) {
  new QVBoxLayout(this);
  layout()->setContentsMargins({});
  settled_.setSingleShot(true);
  settled_.setInterval(std::chrono::milliseconds(400));
  settled_.callOnTimeout(this, &PlanView::plan);
}

void PlanView::setRequest(const TrainingRequest& request) {
  const auto whatCounts = [](const TrainingRequest& each) {
    return std::tie(each.datasets, each.from, each.preset, each.settings);
  };
  if (request_ && whatCounts(*request_) == whatCounts(request)) return;
  request_ = request;
  planner_.reset();
  hasFailed_ = false;
  Q_EMIT trainableChanged(false);
  if (request.datasets.isEmpty()) {
    settled_.stop();
    clear(tr("Choose data to learn from. You will see here what training would do, and how long it takes."),
          "muted");
  } else {
    settled_.start();
    clear(tr("Checking the data…"), "muted");
  }
}

void PlanView::retry() {
  if (hasFailed_) setRequest(std::exchange(request_, {}).value());
}

void PlanView::plan() {
  planner_ = std::make_unique<Planner>(workspaceFolder_, request_.value());
  connect(planner_.get(), &Planner::planned, this, &PlanView::show);
  connect(planner_.get(), &Planner::failed, this, [this](const QString& cause) {
    hasFailed_ = true;
    clear(cause, "error");
    Q_EMIT trainableChanged(false);
  });
}

void PlanView::clear(const QString& message, const char* role) {
  delete std::exchange(content_, new QWidget);
  layout()->addWidget(content_);
  new QVBoxLayout(content_);
  if (!message.isEmpty()) add({}, message, role);
}

void PlanView::add(const QString& heading, const QString& text, const char* role) {
  auto* column = static_cast<QVBoxLayout*>(content_->layout());
  if (!heading.isEmpty()) {
    if (!column->isEmpty()) column->addSpacing(10);
    column->addWidget(plainLabel(heading, "heading"));
  }
  if (text.isEmpty()) return;
  auto* label = plainLabel(text, role);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  column->addWidget(label);
}

void PlanView::show(const TrainingPlan& plan) {
  clear({}, "");
  add(tr("Questions"), {});
  content_->layout()->addWidget(countsOf(plan));
  for (const auto& remark : plan.remarks()) add({}, remark, "caption");
  add(tr("New answers"), plan.newAnswersText());
  add(tr("Time and memory"), plan.cost ? plan.costText() : tr("Measuring a few steps…"),
      plan.cost ? "" : "muted");
  add(tr("Leaks"), plan.leaks.isEmpty() ? tr("None found.") : plan.leaks.join("\n\n"),
      plan.leaks.isEmpty() ? "" : "warning");
  Q_EMIT trainableChanged(true);
}

}  // namespace radask::ui
