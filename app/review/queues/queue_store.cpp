#include "app/review/queues/queue_store.h"

#include "app/review/verdict.h"
#include "app/workspace/workspace.h"

namespace radask {

QueueStore::QueueStore(Workspace& workspace) : database_(workspace.database()) {}

std::vector<Queue> QueueStore::list() const {
  auto row = database_.run(
      "SELECT id, name, picking, blinded, (SELECT count(*) FROM queued_cases WHERE queue = id) FROM queues "
      "ORDER BY id DESC");
  std::vector<Queue> queues;
  while (row.next()) {
    queues.push_back({row.value(0).toLongLong(), row.value(1).toString(),
                      pickingNames.parse(row.value(2).toString()).value(), row.value(3).toBool(),
                      row.value(4).toInt()});
  }
  return queues;
}

std::vector<QueuedCase> QueueStore::cases(const Queue& queue, const QString& reviewer) const {
  auto row = database_.run(
      "SELECT case_id, other_answer, (SELECT outcome <> ? AND (? OR picking = ?) FROM verdicts "
      "WHERE case_id = queued_cases.case_id AND reviewer = ? AND NOT settles ORDER BY made_at_ms DESC, id "
      "DESC) "
      "FROM queued_cases WHERE queue = ? ORDER BY position",
      {outcomeNames(Outcome::Open), queue.order != Picking::Random, pickingNames(Picking::Random), reviewer,
       queue.id});
  std::vector<QueuedCase> cases;
  while (row.next())
    cases.push_back({row.value(0).toLongLong(), row.value(1).toString(), row.value(2).toBool()});
  return cases;
}

Queue QueueStore::add(Queue queue, const std::vector<QueuedCase>& cases) {
  queue.id = database_.insert("INSERT INTO queues (name, picking, blinded) VALUES (?, ?, ?)",
                              {queue.name, pickingNames(queue.order), queue.isBlinded});
  for (const auto& each : cases) {
    database_.run("INSERT INTO queued_cases VALUES (?, ?, ?, ?)",
                  {queue.id, queue.size++, each.caseId, each.otherAnswer});
  }
  return queue;
}

void QueueStore::remove(qint64 queueId) { database_.run("DELETE FROM queues WHERE id = ?", {queueId}); }

QString describeOrder(Picking order) {
  if (order == Picking::Random) return "Random order: accuracy on these cases is unbiased.";
  const QString how = order == Picking::LeastConfident ? "Least confident first"
                      : order == Picking::Disagreement ? "The two models' disagreements first"
                                                       : "Not in random order";
  return how + ": accuracy on these cases is biased.";
}

}  // namespace radask
