#pragma once

#include <functional>

#include "app/review/queues/queue_sources.h"
#include "app/review/queues/queue_store.h"
#include "inference/engine/runtime.h"

namespace radask {

struct QueuePlan {
  QString name;  // empty: after the source
  QueueSource source;
  Picking order = Picking::LeastConfident;  // or Random, Disagreement or Listed
  int mostCases = 200;
  bool isBlinded = false;
  QString model;       // a name or a folder; empty: the active one
  QString otherModel;  // for Disagreement
  Runtime runtime;
  std::optional<unsigned> seed;  // for Random
};

struct MadeQueue {
  Queue queue;
  std::map<QString, QString> failures;  // the cause by image; its questions were left out
};

/// May throw to stop the work.
using QueueWatcher = std::function<void(const QString& task, double fraction)>;

/// Has the model answer, orders the cases and stores the first of them as a queue. Cases that have a verdict
/// are left out, unless the order is random.
MadeQueue makeQueue(
    Workspace& workspace, const QueuePlan& plan, const QueueWatcher& watcher = [](auto&, double) {});

}  // namespace radask
