#include "app/jobs/job_store.h"

#include <QCoreApplication>

#include "app/format.h"
#include "app/jobs/masked_samples.h"
#include "app/workspace/workspace.h"
#include "inference/json_file.h"

namespace radask {
namespace {

using namespace std::chrono_literals;

constexpr auto claimPatience = 2s;  // others hold the lock for a moment to see whether it is free
constexpr auto markRunning =
    "UPDATE jobs SET state = 'running', reason = NULL, stopping = 0, task = 'Starting', fraction = 0, "
    "seconds_left = NULL, heartbeat = unixepoch(), process = ? WHERE id = ?";

JobState stateNamed(const QString& name) {
  using enum JobState;
  for (const auto state : {Queued, Running, Interrupted, Cancelled, Done}) {
    if (nameOf(state) == name) return state;
  }
  return Failed;
}

Job jobIn(const QSqlQuery& row) {
  const auto text = [&](const char* column) { return row.value(column).toString(); };
  const auto left = row.value("seconds_left");
  return {
      .id = row.value("id").toLongLong(),
      .kind = text("kind"),
      .title = text("title"),
      .state = stateNamed(text("state")),
      .progress = {text("task"), row.value("fraction").toDouble(),
                   left.isNull() ? std::nullopt : std::optional(left.toDouble()), row.value("step").toInt()},
      .heartbeat = QDateTime::fromSecsSinceEpoch(row.value("heartbeat").toLongLong()),
      .stopping = row.value("stopping").toBool(),
      .process = row.value("process").toLongLong(),
      .reason = text("reason"),
      .request = text("request"),
      .result = text("result")};
}

}  // namespace

std::vector<Job> JobStore::select(const QString& condition, const QVariantList& values) const {
  noteInterruptions();
  std::vector<Job> jobs;
  for (auto row = workspace_.database().run("SELECT * FROM jobs " + condition, values); row.next();)
    jobs.push_back(jobIn(row));
  return jobs;
}

void JobStore::noteInterruptions() const {
  std::vector<qint64> running;
  for (auto row = workspace_.database().run("SELECT id FROM jobs WHERE state = 'running'"); row.next();)
    running.push_back(row.value(0).toLongLong());
  for (const auto id : running) {
    if (const auto unclaimed = lock(id)) {
      workspace_.database().run(
          "UPDATE jobs SET state = 'interrupted', reason = ? WHERE id = ? AND state = 'running'",
          {"Its process was ended: by hand, by a shutdown, or for lack of memory.", id});
    }
  }
}

std::vector<Job> JobStore::list() const { return select("ORDER BY id", {}); }

Job JobStore::find(std::int64_t id) const {
  const auto jobs = select("WHERE id = ?", {qint64{id}});
  if (jobs.empty()) throw Error("There is no job {}. See radask jobs.", id);
  return jobs.front();
}

std::optional<std::int64_t> JobStore::nextQueued() const {
  const auto jobs = select("WHERE state = 'queued' ORDER BY id LIMIT 1", {});
  return jobs.empty() ? std::nullopt : std::optional(jobs.front().id);
}

QDir JobStore::folder(std::int64_t id) const { return workspace_.folder("jobs/" + QString::number(id)); }

std::optional<FileLock> JobStore::lock(std::int64_t id, std::chrono::seconds patience) const {
  return FileLock::take(folder(id).filePath("lock"), FileLock::Mode::Alone, patience);
}

std::vector<JobLogEntry> JobStore::log(std::int64_t id, std::int64_t afterEntry) const {
  std::vector<JobLogEntry> entries;
  auto row =
      workspace_.database().run("SELECT id, text, record FROM job_log WHERE job = ? AND id > ? ORDER BY id",
                                {qint64{id}, qint64{afterEntry}});
  while (row.next())
    entries.push_back({row.value(0).toLongLong(), row.value(1).toString(), row.value(2).toString()});
  return entries;
}

std::int64_t JobStore::enqueue(const JobOrder& order) {
  std::ignore = settle(order.runtime);  // a missing GPU is reported at once
  auto request = Json::parse(order.request);
  request.update({{"device", order.runtime.device},
                  {"precision", order.runtime.precision},
                  {"threads", order.runtime.threads}});
  return workspace_.database().insert(
      "INSERT INTO jobs (kind, title, state, request) VALUES (?, ?, 'queued', ?)",
      {order.kind, order.title, QString::fromStdString(request.dump())});
}

void JobStore::requeue(std::int64_t id) {
  if (const auto state = find(id).state; state == JobState::Done || state == JobState::Running)
    throw Error("Job {} is {} already.", id, nameOf(state));
  workspace_.database().run(
      "UPDATE jobs SET state = 'queued', reason = NULL WHERE id = ? AND state NOT IN ('running', 'done')",
      {qint64{id}});
}

void JobStore::cancel(std::int64_t id) {
  if (const auto state = find(id).state; state == JobState::Done || state == JobState::Failed)
    throw Error("Job {} has ended already.", id);
  workspace_.database().run(
      "UPDATE jobs SET stopping = (state = 'running'), reason = NULL, "
      "state = iif(state = 'running', state, 'cancelled') WHERE id = ? AND state NOT IN ('done', 'failed')",
      {qint64{id}});
}

void JobStore::remove(std::int64_t id) {
  const auto unclaimed = find(id).isPending() ? std::nullopt : lock(id, claimPatience);
  if (!unclaimed) throw Error("Job {} has not ended. Cancel it first.", id);
  workspace_.database().run("DELETE FROM jobs WHERE id = ?", {qint64{id}});
  folder(id).removeRecursively();
  MaskedSamples(workspace_, id).remove();
}

JobClaim JobStore::claimNew(const JobOrder& order) {
  std::optional<JobClaim> claimed;
  workspace_.database().transaction([&] { claimed = claim(enqueue(order)); });  // no worker sees it queued
  return std::move(claimed).value();
}

JobClaim JobStore::claim(std::int64_t id) {
  auto held = find(id).state == JobState::Running ? std::nullopt : lock(id, claimPatience);
  if (!held) throw Error("Job {} is running already.", id);
  if (find(id).state == JobState::Done) throw Error("Job {} is done already.", id);
  workspace_.database().run(markRunning, {QCoreApplication::applicationPid(), qint64{id}});
  return {id, std::move(*held)};
}

std::optional<JobClaim> JobStore::claimQueued(std::int64_t id) {
  auto held = lock(id, claimPatience);
  if (!held) return {};
  const auto update = workspace_.database().run(markRunning + QString(" AND state = 'queued'"),
                                                {QCoreApplication::applicationPid(), qint64{id}});
  if (update.numRowsAffected() == 0) return {};
  return JobClaim{id, std::move(*held)};
}

bool JobStore::setProgress(std::int64_t id, const JobProgress& progress) {
  auto& database = workspace_.database();
  database.run(
      "UPDATE jobs SET task = ?, fraction = ?, seconds_left = ?, step = ?, heartbeat = unixepoch() WHERE id "
      "= ?",
      {progress.task, progress.fraction, progress.secondsLeft ? *progress.secondsLeft : QVariant(),
       progress.step, qint64{id}});
  return database.run("SELECT 1 FROM jobs WHERE id = ? AND stopping", {qint64{id}}).next();
}

void JobStore::addToLog(std::int64_t id, const QString& text, const QString& record) {
  workspace_.database().run("INSERT INTO job_log (job, text, record) VALUES (?, ?, ?)",
                            {qint64{id}, text, record});
}

void JobStore::end(std::int64_t id, JobState state, const QString& reason, const QString& result) {
  workspace_.database().run("UPDATE jobs SET state = ?, reason = ?, result = ?, stopping = 0 WHERE id = ?",
                            {nameOf(state), reason, result, qint64{id}});
}

}  // namespace radask
