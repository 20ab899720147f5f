#pragma once

#include "app/search/loaded_index.h"
#include "app/search/model_access.h"

namespace radask {

struct SearchWatcher {
  /// Is given the first stage's results, if a second follows.
  std::function<void(const SearchResults&)> onFirstStage = [](auto&) {};
  /// Ends the second stage early, leaving the order of the first.
  std::function<bool()> isCancelled = [] { return false; };
};

/// Ranks the whole index by embedding and words, then the best few by the matching head.
/// It belongs to the workspace's thread.
class Searcher {
 public:
  Searcher(Workspace& workspace, ModelAccess model) : workspace_(workspace), model_(std::move(model)) {}

  /// Throws if the text is empty or absurdly long. An empty index gives no hits, and says so in its summary.
  [[nodiscard]] SearchResults search(const SearchRequest& request, const SearchWatcher& watcher = {});
  [[nodiscard]] IndexSummary summary();

 private:
  struct Abilities {
    QString folder;
    QString space;
    bool embedsText = false;
    bool matches = false;
    bool reranks = false;
  };

  [[nodiscard]] Abilities abilitiesOf(const ModelFolder& folder, const Retriever& retriever) const;
  [[nodiscard]] IndexSummary summaryOf(const ItemStore& store, const Abilities& model);
  void omitOwn(const SearchRequest& request, const ItemStore& store, LoadedIndex::Query& query) const;

  Workspace& workspace_;
  ModelAccess model_;
  LoadedIndex pictures_{Embedded::Picture};
  LoadedIndex captions_{Embedded::Caption};
};

}  // namespace radask
