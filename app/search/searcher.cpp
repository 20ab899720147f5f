#include "app/search/searcher.h"

#include <opencv2/core/mat.hpp>

#include "app/imaging/image_file.h"
#include "app/paths.h"
#include "app/search/embedding_space.h"
#include "app/search/reranking.h"
#include "app/worded.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"
#include "inference/retrieval/retriever.h"

namespace radask {
namespace {

void check(const SearchRequest& request) {
  constexpr int longestText = 10'000;
  requireRange("The number of results", request.top, 1, SearchRequest::mostResults);
  if (request.picture) return;
  if (request.text.trimmed().isEmpty()) throw Error("The query is empty. Try \"axial CT of the liver\".");
  if (request.text.size() > longestText) throw Error("The query has over {} characters.", longestText);
}

Picture regionOf(const Picture& picture, const QRectF& region) {
  const auto whole = cv::Mat(picture.pixels).reshape(picture.channels, picture.height);
  const cv::Rect wanted(cv::Rect2d(region.x() * whole.cols, region.y() * whole.rows,
                                   region.width() * whole.cols, region.height() * whole.rows));
  const auto part = whole(wanted & cv::Rect({}, whole.size())).clone();
  if (part.empty()) throw Error("The region lies outside the picture, or is smaller than a pixel.");
  return {part.cols, part.rows, picture.channels, {part.datastart, part.dataend}};
}

/// Takes the first `count` matches that can be shown. A caption can, whatever has become of its picture.
void collect(std::span<const LoadedIndex::Match> matches, std::size_t count, const SearchRequest& request,
             const ItemStore& store, SearchResults& results) {
  int gone = 0;
  for (const auto& [id, cosine] : matches) {
    if (results.hits.size() == count) break;
    auto item = store.find(id);
    if (item && (request.findsCaptions || item->isCurrent())) {
      results.hits.push_back({*std::move(item), std::clamp((1.0 + cosine) / 2, 0.0, 1.0)});
    } else {
      ++gone;
    }
  }
  if (gone > 0) {
    results.notes << worded(
        "Matches left out because their files were moved, deleted or changed: {}. "
        "Index them again.",
        gone);
  }
}

}  // namespace

Searcher::Abilities Searcher::abilitiesOf(const ModelFolder& folder, const Retriever& retriever) const {
  return {fromPath(folder.path), embeddingSpace(folder, workspace_.folder("cache/checksums")),
          retriever.embedsText(), retriever.matches(), retriever.reranksByDefault()};
}

IndexSummary Searcher::summary() {
  Abilities model;
  model_([&](const ModelFolder& folder, Retriever& retriever) { model = abilitiesOf(folder, retriever); });
  return summaryOf(ItemStore(workspace_, model.space), model);
}

IndexSummary Searcher::summaryOf(const ItemStore& store, const Abilities& model) {
  pictures_.catchUp(store, model.space);
  IndexSummary summary{model.folder, model.reranks, pictures_.size(),
                       store.itemCount() - store.embeddedCount()};
  pictures_.describe(summary);
  return summary;
}

void Searcher::omitOwn(const SearchRequest& request, const ItemStore& store,
                       LoadedIndex::Query& query) const {
  const auto& name = request.picture->name;
  auto own = store.find(name.path, name.frame, {});
  if (!own || !own->isCurrent()) {
    const auto header = ImageFile::readHeader(name.path);
    own = SearchItem{.patient = patientKey(name.path, header), .series = seriesKey(name.path, header)};
  }
  if (!request.filter.includeSamePatient) query.omittedPatient = own->patient;
  if (request.omitsOwnSeries) query.omittedSeries = own->series;
}

SearchResults Searcher::search(const SearchRequest& request, const SearchWatcher& watcher) {
  check(request);
  const auto picture = request.picture ? regionOf(request.picture->picture, request.region) : Picture();
  LoadedIndex::Query query{.filter = request.filter};
  Abilities model;
  model_([&](const ModelFolder& folder, Retriever& retriever) {
    model = abilitiesOf(folder, retriever);
    if (request.picture) {
      query.embedding = retriever.embedQuery(picture);
    } else if (model.embedsText) {
      query.embedding = retriever.embed(request.text.toStdString());
    }
  });
  const ItemStore store(workspace_, model.space);
  SearchResults results{.index = summaryOf(store, model)};
  if (results.index.searchable == 0) return results;
  if (request.picture) omitOwn(request, store, query);
  if (!request.picture && request.matchesWords) query.words = matchWords(workspace_, request.text);
  if (request.findsCaptions) captions_.catchUp(store, model.space);

  // Without embeddings of texts, the matching head's order is the only one that means much.
  const bool pairsWithText = !request.picture || request.findsCaptions;
  const bool headAlone = pairsWithText && !model.embedsText;
  const int usualDepth = headAlone ? std::max(request.top, 4 * usualRerankDepth) : usualRerankDepth;
  const int depth =
      pairsWithText && model.matches ? request.rerankDepth.value_or(model.reranks ? usualDepth : 0) : 0;
  const int count = headAlone && depth > 0 ? depth : std::max(request.top, depth);

  constexpr int spare = 32;  // in case files are gone
  auto matches = (request.findsCaptions ? captions_ : pictures_).best(query, 2 * count + spare);
  if (query.embedding.empty() && depth == 0)
    std::erase_if(matches, [](const auto& match) { return match.cosine <= 0; });
  collect(matches, count, request, store, results);
  if (query.embedding.empty() && (depth == 0 || results.index.searchable > depth)) {
    results.notes
        << (depth == 0
                ? QString("This model cannot embed text, so only words were matched.")
                : worded("This model cannot embed text, so it ranked only {} images, first those whose "
                         "words match.",
                         depth)) +
               " Train it with radask train --task retrieval.";
  }

  const auto shown = [&](SearchResults all) {
    all.hits.resize(std::min<std::size_t>(all.hits.size(), request.top));
    for (auto& hit : all.hits) hit.answers = knownAnswers(workspace_, hit.item);
    return all;
  };
  if (depth > 0) {
    auto first = shown(results);
    first.stage = SearchStage::First;
    watcher.onFirstStage(first);
    rerank(results, depth, headAlone, request, picture, model_, watcher);
  }
  return shown(std::move(results));
}

}  // namespace radask
