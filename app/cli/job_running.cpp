#include "app/cli/job_running.h"

#include <CLI/CLI.hpp>

#include "app/evaluation/comparison_job.h"
#include "app/evaluation/evaluation_job.h"
#include "app/evaluation/pretraining_job.h"
#include "app/evaluation/retrieval_job.h"
#include "app/evaluation/spread.h"
#include "app/format.h"
#include "app/jobs/running_job.h"
#include "app/jobs/training_job.h"
#include "app/jobs/worker.h"
#include "app/search/index_job.h"
#include "app/upkeep/feature_cache.h"
#include "inference/error.h"
#include "training/trainer.h"

namespace radask::cli {
namespace {

JobReport workByKind(RunningJob& job) {
  static const std::map<QString, JobWork> kinds{
      {trainingJobKind, runTrainingJob},     {evaluationJobKind, runEvaluationJob},
      {comparisonJobKind, runComparisonJob}, {retrievalJobKind, runRetrievalJob},
      {indexJobKind, runIndexJob},           {pretrainingScoreJobKind, runPretrainingScoreJob},
  };
  const auto kind = JobStore(job.workspace()).find(job.id()).kind;
  if (!kinds.contains(kind)) throw Error("A job of the kind \"{}\" needs a newer radask.", kind);
  return kinds.at(kind)(job);
}

void print(const Console& console, const JobReport& report) {
  if (report.record.is_null()) {
    console.note(report.text);
  } else if (console.json || !report.text.empty()) {
    console.result(report.record, report.text);
  }
}

}  // namespace

void addDetachFlag(CLI::App& command, bool& detach) {
  command.add_flag("--detach", detach, "Queue it for a background worker; see radask jobs");
}

void onFirstRank(Context& context, const std::function<void()>& work) {
  onLeadingRank(context.settings.runtime.threads, [&] {
    work();
    return !context.console.failed();
  });
}

void startJobs(Workspace& workspace, const std::vector<JobOrder>& orders, bool detach, Context& context) {
  std::vector<Record> results;
  for (const auto& order : orders) {
    if (detach) {
      const auto job = JobStore(workspace).find(runDetached(workspace, order));
      context.console.result(toRecord(job), fmt::format("Queued job {}. To follow it: radask jobs", job.id));
      continue;
    }
    const auto job = runJob(workspace, JobStore(workspace).claimNew(order), context);
    if (job.state != JobState::Done) return;
    if (orders.size() > 1) results.push_back(Record::parse(job.result.toStdString()));
  }
  if (results.empty()) return;
  auto spread = spreadOf(results);
  spread.record["model"] = results.back().at("model");
  print(context.console, spread);
}

Job runJob(Workspace& workspace, JobClaim claim, Context& context) {
  auto& console = context.console;
  JobListener listener{[&](const JobProgress& progress) {
                         console.progress(progress.text().toStdString(), progress.fraction);
                       },
                       [&](const JobReport& report) { print(console, report); },
                       [&](const JobReport& failure) { console.fail(failure.record, failure.text); }};
  const auto job =
      RunningJob(workspace, std::move(claim), context.settings.runtime.threads, std::move(listener))
          .run(workByKind);
  pruneFeatureCache(workspace);
  if (job.state == JobState::Failed) console.fail({{"job", job.id}}, job.reason.toStdString());
  if (job.state == JobState::Cancelled)
    console.fail({{"job", job.id}},
                 fmt::format("Job {0} was cancelled. To go on: radask jobs resume {0}", job.id));
  return job;
}

void runJobSilently(Workspace& workspace, JobClaim claim) {
  RunningJob(workspace, std::move(claim)).run(workByKind);
  pruneFeatureCache(workspace);
}

Record toRecord(const Job& job) {
  Record record{{"job", job.id},
                {"kind", job.kind},
                {"state", nameOf(job.state)},
                {"step", job.progress.step},
                {"title", job.title}};
  if (job.state == JobState::Running) {
    const auto& left = job.progress.secondsLeft;
    record.update({{"task", job.progress.task},
                   {"fraction", job.progress.fraction},
                   {"seconds_left", left ? Record(std::lround(*left)) : Record()},
                   {"stalled", !job.stallWarning().isEmpty()},
                   {"pid", job.process}});
  }
  if (!job.reason.isEmpty()) record["reason"] = job.reason;
  if (!job.result.isEmpty()) record["result"] = Record::parse(job.result.toStdString());
  return record;
}

}  // namespace radask::cli
