#include "app/search/reranking.h"

#include <algorithm>
#include <cmath>

#include <QtConcurrentRun>

#include "inference/error.h"
#include "inference/retrieval/retriever.h"

namespace radask {
namespace {

/// None if it can no longer be read.
QFuture<std::optional<Picture>> decodeAhead(const SearchItem& item) {
  return QtConcurrent::run([request = item.picture()]() -> std::optional<Picture> {
    try {
      return request.render().picture;
    } catch (const Error&) {
      return {};
    }
  });
}

}  // namespace

void rerank(SearchResults& results, std::size_t depth, bool headAlone, const SearchRequest& request,
            const Picture& picture, const ModelAccess& model, const SearchWatcher& watcher) {
  const auto hits = std::span(results.hits).first(std::min(depth, results.hits.size()));
  if (hits.empty()) return;
  std::vector<double> logits;
  QFuture<std::optional<Picture>> next;
  if (!request.findsCaptions) next = decodeAhead(hits.front().item);
  for (std::size_t index = 0; index < hits.size(); ++index) {
    if (watcher.isCancelled()) return;
    const auto candidate = request.findsCaptions ? std::nullopt : next.takeResult();
    if (!request.findsCaptions && index + 1 < hits.size()) next = decodeAhead(hits[index + 1].item);
    // One at a time, so that a question to the model never waits for more than one.
    auto& logit = logits.emplace_back(2 * (hits[index].score - hits.front().score) / cosinePerLogit);
    model([&](const ModelFolder&, Retriever& retriever) {
      if (request.findsCaptions)
        logit += retriever.matchQuery(picture, hits[index].item.description.caption.toStdString());
      if (candidate) logit += retriever.match(*candidate, request.text.toStdString());
    });
  }

  const auto [lowest, highest] = std::ranges::minmax(logits);
  const double floor = hits.back().score;
  const double range = hits.front().score - floor;
  for (std::size_t index = 0; index < hits.size(); ++index) {
    hits[index].score = headAlone
                            ? 1 / (1 + std::exp(-logits[index]))
                            : floor + range * (logits[index] - lowest) / std::max(highest - lowest, 1e-9);
  }
  std::ranges::stable_sort(hits, std::greater(), &SearchHit::score);
  results.stage = SearchStage::Reranked;
}

}  // namespace radask
