#include "ui/pacs/retrievals.h"

#include <QTimer>

#include "ui/studies/in_workspace.h"
#include "ui/when_done.h"

namespace radask::ui {

Retrievals::Retrievals(QString workspaceFolder, QObject* parent)
    : QObject(parent), workspaceFolder_(std::move(workspaceFolder)) {}

void Retrievals::add(const PacsServer& server, const QString& uid) {
  if (std::ranges::contains(waiting_, uid, &Order::uid)) return;
  waiting_.push_back({server, uid});
  if (waiting_.size() > 1) return;
  stop_ = {};
  startNext();
}

void Retrievals::startNext() {
  if (stop_.stop_requested()) return end({.failure = tr("Cancelled.")});
  const auto retrieve = [folder = workspaceFolder_, order = waiting_.front(),
                         stop = stop_.get_token()](QPromise<Retrieval>& promise) {
    Workspace workspace(folder);
    const auto tell = [&promise](int arrived, int expected) {
      if (expected > 0) promise.setProgressRange(0, expected);
      promise.setProgressValue(arrived);
    };
    promise.addResult(retrieveStudy(workspace, order.server, order.uid, tell, stop));
  };
  const auto future = QtConcurrent::run(retrieve);
  // It is polled, since a watcher skips updates that come quickly, and the last before a stall would not
  // show.
  auto* clock = new QTimer(this);
  clock->callOnTimeout(this, [this, future] {
    if (future.progressValue() > 0)
      Q_EMIT progressed(waiting_.front().uid, future.progressValue(), future.progressMaximum());
  });
  clock->start(100);
  connect(this, &Retrievals::ended, clock, [clock] { delete clock; });
  whenDone(
      future, this, [this](const Retrieval& retrieval) { end(retrieval); },
      [this](const QString& cause) { end({.failure = cause}); });
}

void Retrievals::end(const Retrieval& retrieval) {
  const auto uid = waiting_.front().uid;
  waiting_.pop_front();
  Q_EMIT ended(uid, retrieval);
  if (isRunning()) startNext();
}

}  // namespace radask::ui
