#include "ui/search/index_controls.h"

#include <QHBoxLayout>
#include <QPushButton>

#include "app/search/index_job.h"
#include "app/search/search_service.h"
#include "ui/jobs/job_monitor.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

QString describeIndex(const SearchService& service, const JobMonitor& jobs) {
  const auto& summary = service.summary();
  if (!summary)
    return service.failure().isEmpty() ? QObject::tr("Waiting for the model…") : service.failure();
  const auto pictures = [](qint64 count) {
    return counted(count, QObject::tr("picture"), QObject::tr("pictures"));
  };
  if (std::ranges::any_of(jobs.jobs(),
                          [](const Job& job) { return job.kind == indexJobKind && job.isPending(); }))
    return QObject::tr("Indexing… %1 so far.").arg(pictures(summary->searchable));
  if (summary->ofOtherModels > 0)
    return QObject::tr("This model has yet to index %1. Choose Index my studies.")
        .arg(pictures(summary->ofOtherModels));
  return summary->searchable == 0 ? QObject::tr("Nothing is indexed yet.")
                                  : QObject::tr("%1 in the index.").arg(pictures(summary->searchable));
}

IndexControls::IndexControls(SearchService& service, JobMonitor& jobs) : service_(service), jobs_(jobs) {
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  const auto addButton = [&](const QString& text, const QString& help, const std::function<void()>& run) {
    auto* button = new QPushButton(text);
    button->setToolTip(help);
    layout->addWidget(button);
    connect(button, &QPushButton::clicked, this, run);
  };
  const auto chooser = [this](const QString& title, QFileDialog::FileMode mode) {
    return [=, this] { choosePaths(this, title, mode, [this](const QStringList& paths) { index(paths); }); };
  };
  addButton(tr("Index my studies"),
            tr("Adds the studies that are new, and whatever only another model has indexed"),
            [this] { index({}); });
  addButton(tr("Index a folder…"), tr("Images, or ROCO, MedICaT, SLAKE, VQA-RAD or VQA-Med as published"),
            chooser(tr("Index a folder"), QFileDialog::Directory));
  addButton(tr("Index a table…"), tr("With the columns image and caption"),
            chooser(tr("Index a table"), QFileDialog::ExistingFiles));

  auto* state = plainLabel({}, "muted");
  layout->addWidget(state, 1);
  const auto describe = [this, state] { state->setText(describeIndex(service_, jobs_)); };
  connect(&service, &SearchService::changed, this, describe);
  connect(&jobs, &JobMonitor::changed, this, describe);
  describe();
}

void IndexControls::index(const QStringList& sources) {
  jobs_.submit(
      [sources, model = service_.summary().value_or(IndexSummary()).modelFolder, runtime = jobs_.runtime()](
          Workspace& workspace) { return indexOrder(workspace, sources, model, runtime); },
      this, [](std::int64_t) {}, [this](const QString& cause) { Q_EMIT failed(cause); });
}

}  // namespace radask::ui
