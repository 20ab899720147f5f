#include <iostream>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <QDeadlineTimer>
#include <QThread>

#include "app/cli/job_running.h"
#include "app/format.h"
#include "app/jobs/training_plan.h"
#include "app/jobs/worker.h"
#include "app/privacy/known_identity.h"
#include "app/workspace/workspace.h"

namespace radask::cli {
namespace {

using namespace std::chrono_literals;

QString remarkOn(const Job& job) {
  if (job.state != JobState::Running) return job.reason;
  return job.stallWarning().isEmpty() ? job.progress.text() : job.stallWarning();
}

/// Logs get pasted into mails and bug reports.
void redactTexts(Record& record, const std::function<QString(const QString&)>& redact) {
  if (record.is_string()) record = redact(record.get<QString>());
  if (!record.is_structured()) return;
  for (auto& value : record) redactTexts(value, redact);
}

void list(Workspace& workspace, bool keepsIdentity, const Console& console) {
  startWorker(workspace);  // a shutdown may have left jobs queued
  std::vector<Record> records;
  for (const auto& job : JobStore(workspace).list()) {
    records.push_back(toRecord(job));
    if (!console.json) records.back()["remark"] = remarkOn(job);
  }
  if (!keepsIdentity) {
    const auto redact = std::bind_front(&Redactor::keepingFileNames, storedIdentity(workspace));
    for (auto& record : records) redactTexts(record, std::cref(redact));
  }
  if (records.empty()) console.note("There are no jobs yet.");
  console.table(records, {"job", "kind", "title", "state", "step", "remark"});
}

void cancel(Workspace& workspace, std::int64_t id, const Console& console) {
  JobStore jobs(workspace);
  jobs.cancel(id);
  auto job = jobs.find(id);
  for (const QDeadlineTimer patience(60s); job.stopping && job.isPending() && !patience.hasExpired();) {
    QThread::sleep(100ms);
    job = jobs.find(id);
  }
  console.result(toRecord(job), job.isPending() ? fmt::format("Job {} will stop at its next step.", id)
                                                : fmt::format("Job {} is {}.", id, nameOf(job.state)));
}

void printLog(Workspace& workspace, std::int64_t id, bool keepsIdentity, const Console& console) {
  const JobStore jobs(workspace);
  const auto redactor = keepsIdentity ? Redactor() : allKnownIdentity(workspace);
  for (const auto& entry : jobs.log(jobs.find(id).id)) {
    auto record = entry.record.isEmpty() ? Record{{"job", id}} : Record::parse(entry.record.toStdString());
    record["text"] = entry.text;
    if (!keepsIdentity) redactTexts(record, std::cref(redactor));
    if (console.json || !entry.text.isEmpty()) console.result(record, record["text"].get<std::string>());
  }
}

}  // namespace

void addJobsCommand(CLI::App& app, Context& context) {
  auto& command = *app.add_subcommand("jobs", "List long work, or steer it")->require_subcommand(0, 1);
  const auto* identity = command.add_flag("--keep-identity", "Leave folders and names in the list or log");
  command.callback([&command, identity, &context] {
    if (!command.get_subcommands().empty()) return;
    Workspace workspace(context.settings.workspace);
    list(workspace, identity->count() > 0, context.console);
  });
  const auto addAction = [&](const char* name, const char* help, auto action) {
    auto id = std::make_shared<std::int64_t>(0);
    auto* subcommand = command.add_subcommand(name, help);
    subcommand->add_option("ID", *id, "As in radask jobs")->required();
    return subcommand->callback([id, action, &context] {
      onFirstRank(context, [&] {
        Workspace workspace(context.settings.workspace);
        action(workspace, *id);
      });
    });
  };
  auto& console = context.console;
  addAction("cancel", "Stop a job; it can be resumed",
            [&](Workspace& workspace, std::int64_t id) { cancel(workspace, id, console); });
  addAction("log", "Print what a job has reported", [&, identity](Workspace& workspace, std::int64_t id) {
    printLog(workspace, id, identity->count() > 0, console);
  });
  addAction("delete", "Forget a job that has ended, with its checkpoint",
            [&](Workspace& workspace, std::int64_t id) {
              JobStore(workspace).remove(id);
              console.result({{"job", id}}, fmt::format("Deleted job {}.", id));
            });

  auto detach = std::make_shared<bool>(false);
  auto* resume = addAction("resume", "Go on from a job's last checkpoint",
                           [&, detach](Workspace& workspace, std::int64_t id) {
                             JobStore jobs(workspace);
                             if (!*detach) {
                               runJob(workspace, jobs.claim(id), context);
                               return;
                             }
                             resumeDetached(workspace, id);
                             console.result(toRecord(jobs.find(id)), fmt::format("Queued job {} again.", id));
                           });
  addDetachFlag(*resume, *detach);

  // The worker and its children, which have no place in the help.
  addAction("work", "",
            [](Workspace& workspace, std::int64_t id) {
              if (id == 0) return workOffQueue(workspace);
              if (auto claim = JobStore(workspace).claimQueued(id))
                runJobSilently(workspace, std::move(*claim));
            })
      ->group("")
      ->get_option("ID")
      ->required(false);
  // For the Train page, which sends the request and wants the counts before the estimate.
  command.add_subcommand("plan")->group("")->callback([&context] {
    Workspace workspace(context.settings.workspace);
    const auto print = [&](const TrainingPlan& plan) { context.console.result(plan.record(), {}); };
    print(planTraining(workspace, {std::istreambuf_iterator(std::cin), {}}, context.settings.runtime, {},
                       print));
  });
}

}  // namespace radask::cli
