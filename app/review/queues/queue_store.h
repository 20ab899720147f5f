#pragma once

#include <vector>

#include "app/datasets/picking.h"

namespace radask {

class Database;
class Workspace;

struct Queue {
  qint64 id = 0;
  QString name;
  Picking order = Picking::Random;
  bool isBlinded = false;
  int size = 0;
};

struct QueuedCase {
  qint64 caseId = 0;
  QString otherAnswer;  // the second model's, in a queue of disagreements
  bool isDone = false;
};

/// Lists of cases to review. Reviewers share them, each with their own progress.
class QueueStore {
 public:
  explicit QueueStore(Workspace& workspace);

  /// Newest first.
  [[nodiscard]] std::vector<Queue> list() const;
  /// In a random queue only a verdict given at random makes a case done: to skip those that the reviewer had
  /// picked out before would bias the sample.
  [[nodiscard]] std::vector<QueuedCase> cases(const Queue& queue, const QString& reviewer) const;

  /// Call within a transaction. Returns the queue with its id and size.
  Queue add(Queue queue, const std::vector<QueuedCase>& cases);
  /// Its verdicts stay.
  void remove(qint64 queueId);

 private:
  Database& database_;
};

/// What an order means for the accuracy that comes of it, in a sentence.
QString describeOrder(Picking order);

}  // namespace radask
