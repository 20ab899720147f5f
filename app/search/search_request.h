#pragma once

#include <memory>

#include <QRectF>

#include "app/search/known_answers.h"

namespace radask {

struct SearchFilter {
  QString source;  // empty: any, as for the next two
  QString split;
  QString modality;
  bool groupBySeries = true;
  bool includeSamePatient = false;
};

/// Pictures are found for `text` or, if there is one, for `picture`.
struct SearchRequest {
  static constexpr int mostResults = 10'000;

  QString text;
  std::shared_ptr<const Rendering> picture;
  QRectF region{0, 0, 1, 1};    // of the picture, in fractions
  bool findsCaptions = false;   // for the picture, in place of other pictures
  bool omitsOwnSeries = false;  // which a picture without a patient would otherwise find first

  SearchFilter filter;
  int top = 10;
  bool matchesWords = true;
  std::optional<int> rerankDepth;  // 0: none; unset: as suits the model
};

struct SearchHit {
  SearchItem item;
  double score = 0;
  std::vector<ConfirmedAnswer> answers;
};

/// What the index holds for one model.
struct IndexSummary {
  QString modelFolder;
  bool reranksByDefault = false;
  qint64 searchable = 0;
  qint64 ofOtherModels = 0;  // pictures that this model has yet to index
  QStringList sources, splits, modalities;
  bool operator==(const IndexSummary&) const = default;
};

enum class SearchStage {
  Only,
  First,  // re-ranking is under way
  Reranked
};

struct SearchResults {
  std::vector<SearchHit> hits;  // best first
  SearchStage stage = SearchStage::Only;
  QStringList notes;
  IndexSummary index;
};

}  // namespace radask
