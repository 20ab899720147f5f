#include "app/jobs/job_store.h"

#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask {

std::int64_t JobStore::add(const QString& kind, const QString& request) {
  return workspace_.database().insert("INSERT INTO jobs (kind, state, request) VALUES (?, 'running', ?)",
                                      {kind, request});
}

std::vector<Job> JobStore::list() const {
  std::vector<Job> jobs;
  for (auto row = workspace_.database().run("SELECT * FROM jobs ORDER BY id"); row.next();) {
    const auto text = [&](const char* column) { return row.value(column).toString(); };
    auto& job = jobs.emplace_back(row.value("id").toLongLong(), text("kind"), text("state"), text("request"),
                                  row.value("step").toInt(), text("reason"));
    if (job.state == "running" && tryLock(job.id)) job.state = "interrupted";
  }
  return jobs;
}

Job JobStore::find(std::int64_t id) const {
  const auto jobs = list();
  const auto found = std::ranges::find(jobs, id, &Job::id);
  if (found == jobs.end()) throw Error("There is no job {}. See radask jobs.", id);
  return *found;
}

QDir JobStore::folder(std::int64_t id) const { return workspace_.folder("jobs/" + QString::number(id)); }

std::unique_ptr<QLockFile> JobStore::tryLock(std::int64_t id) const {
  auto lock = std::make_unique<QLockFile>(folder(id).filePath("lock"));
  lock->setStaleLockTime(0);  // only the death of its process frees it, however long that runs
  return lock->tryLock(std::chrono::milliseconds(100)) ? std::move(lock) : nullptr;
}

void JobStore::run(std::int64_t id, const std::function<void()>& work) {
  const auto setState = [&](const QString& state, const QString& reason = {}) {
    workspace_.database().run("UPDATE jobs SET state = ?, reason = ? WHERE id = ?",
                              {state, reason, qint64{id}});
  };
  const auto lock = tryLock(id);
  if (!lock) throw Error("Job {} is running already.", id);
  if (find(id).state == "done") throw Error("Job {} is done already.", id);
  setState("running");
  try {
    work();
  } catch (const std::exception& error) {
    setState("failed", error.what());
    throw;
  }
  setState("done");
}

void JobStore::setStep(std::int64_t id, int step) {
  workspace_.database().run("UPDATE jobs SET step = ? WHERE id = ?", {step, qint64{id}});
}

}  // namespace radask
