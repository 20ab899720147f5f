#include "app/search/search_service.h"

#include <QPromise>

#include "app/search/searcher.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask {

struct SearchService::Worker {
  Worker(const QString& folder, ModelAccess model)
      : workspace(folder), searcher(workspace, std::move(model)) {}

  Workspace workspace;
  Searcher searcher;
};

SearchService::SearchService(Assistant& assistant, QString workspaceFolder, QObject* parent)
    : QObject(parent), assistant_(assistant), workspaceFolder_(std::move(workspaceFolder)) {
  pool_.setMaxThreadCount(1);
  pool_.setExpiryTimeout(-1);  // the database connection belongs to that thread
  connect(&assistant, &Assistant::statusChanged, this, [this](const ModelStatus& status) {
    isModelReady_ = status.stage == ModelStatus::Stage::Ready;
    const bool isMissing =
        status.stage == ModelStatus::Stage::Failed || status.stage == ModelStatus::Stage::AwaitingDownload;
    setState({}, isMissing ? status.detail : QString());
    refresh();
  });
}

SearchService::~SearchService() {
  closing_ = true;
  pool_.start([this] { worker_.reset(); });
  pool_.waitForDone();
}

Searcher& SearchService::searcher() {
  if (closing_) throw Error("The window is closing.");
  if (!worker_) {
    worker_ = std::make_unique<Worker>(
        workspaceFolder_, [this](const ModelCall& call) { assistant_.withModel(call).waitForFinished(); });
  }
  return worker_->searcher;
}

void SearchService::setState(std::optional<IndexSummary> summary, const QString& failure) {
  if (!isModelReady_) summary.reset();
  if (summary == summary_ && failure == failure_) return;
  summary_ = std::move(summary);
  failure_ = failure;
  Q_EMIT changed();
}

void SearchService::refresh() {
  if (!isModelReady_) return;
  pool_.start([this] {
    std::optional<IndexSummary> summary;
    QString failure;
    try {
      summary = searcher().summary();
    } catch (const std::exception& error) {
      failure = error.what();
    }
    QMetaObject::invokeMethod(this, [=, this] { setState(summary, failure); });
  });
}

QFuture<SearchResults> SearchService::search(SearchRequest request) {
  QPromise<SearchResults> promise;
  promise.start();
  auto future = promise.future();
  pool_.start([this, promise = std::move(promise), request = std::move(request)]() mutable {
    const SearchWatcher watcher{[&](const SearchResults& first) { promise.addResult(first); },
                                [&] { return promise.isCanceled() || closing_; }};
    try {
      if (!promise.isCanceled()) promise.addResult(searcher().search(request, watcher));
    } catch (const std::exception& error) {
      promise.setException(std::make_exception_ptr(Error("{}", error.what())));
    }
    promise.finish();
  });
  return future;
}

}  // namespace radask
