#pragma once

#include "app/search/item_store.h"
#include "app/search/search_request.h"
#include "app/search/word_index.h"
#include "inference/retrieval/vector_scan.h"

namespace radask {

/// One kind of embedding of one space, in memory. It is never written to disk, so what leaves the workspace's
/// database is gone.
class LoadedIndex {
 public:
  struct Query {
    std::vector<float> embedding;  // empty: only the words count
    WordMatches words;
    SearchFilter filter;
    qint64 omittedPatient = 0;
    qint64 omittedSeries = 0;
  };

  struct Match {
    qint64 item = 0;
    float cosine = 0;  // raised by matching words
  };

  explicit LoadedIndex(Embedded which) : which_(which) {}

  /// Reads what has been added since the last call, or everything if anything else has changed.
  void catchUp(const ItemStore& store, const QString& space);
  [[nodiscard]] std::vector<Match> best(const Query& query, int count) const;

  [[nodiscard]] int size() const { return scan_.size(); }
  /// Fills in the sources, splits and modalities.
  void describe(IndexSummary& summary) const;

 private:
  struct Row {
    qint64 item = 0;
    qint64 patient = 0;
    qint64 series = 0;  // for captions, equal where they are
    int facets = 0;
  };

  [[nodiscard]] std::vector<float> boostsOf(const WordMatches& words) const;

  Embedded which_;
  QString space_;
  qint64 revision_ = 0;
  qint64 lastSerial_ = 0;
  VectorScan scan_;
  std::vector<Row> rows_;
  std::vector<int> rowOfItem_;  // -1 where there is none
  QHash<QString, int> facetNumbers_;
};

}  // namespace radask
