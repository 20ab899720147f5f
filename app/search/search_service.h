#pragma once

#include <QThreadPool>

#include "app/asking/assistant.h"
#include "app/search/search_request.h"

namespace radask {

class Searcher;

/// The window's way to the search index. No call waits. The index has a thread of its own, and borrows the
/// assistant's model, which must outlive this.
class SearchService : public QObject {
  Q_OBJECT

 public:
  SearchService(Assistant& assistant, QString workspaceFolder, QObject* parent);
  ~SearchService() override;

  /// None until the model is ready. Search only while there is one.
  [[nodiscard]] const std::optional<IndexSummary>& summary() const { return summary_; }
  /// Why there is no summary, if that is not just a matter of time.
  [[nodiscard]] const QString& failure() const { return failure_; }
  /// Call when the index may have changed.
  void refresh();

  /// Has one result for each stage. Cancelling it ends the work.
  QFuture<SearchResults> search(SearchRequest request);

 Q_SIGNALS:
  /// The summary or the model is another one.
  void changed();

 private:
  struct Worker;

  Searcher& searcher();
  void setState(std::optional<IndexSummary> summary, const QString& failure);

  Assistant& assistant_;
  QString workspaceFolder_;
  std::unique_ptr<Worker> worker_;  // used on the pool's one thread only
  QThreadPool pool_;
  std::atomic<bool> closing_ = false;
  bool isModelReady_ = false;
  std::optional<IndexSummary> summary_;
  QString failure_;
};

}  // namespace radask
