#include "ui/search/live_search.h"

#include "ui/when_done.h"

namespace radask::ui {

void LiveSearch::start(const SearchRequest& request) {
  stop();
  running_ = service_.search(request);
  listener_ = std::make_unique<QObject>();
  auto* stages = new QFutureWatcher<SearchResults>(listener_.get());
  connect(stages, &QFutureWatcherBase::resultReadyAt, this,
          [this, stages](int stage) { Q_EMIT found(stages->resultAt(stage)); });
  stages->setFuture(running_);
  whenDone(
      running_, listener_.get(), [](const SearchResults&) {},
      [this](const QString& cause) { Q_EMIT failed(cause); });
}

void LiveSearch::stop() {
  listener_.reset();
  running_.cancel();
}

}  // namespace radask::ui
