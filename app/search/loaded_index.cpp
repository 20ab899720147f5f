#include "app/search/loaded_index.h"

#include "inference/error.h"

namespace radask {
namespace {

/// The best match of words takes a picture this part of the way to a perfect score.
constexpr float wordWeight = 0.6F;

bool passes(const QStringList& facets, const SearchFilter& filter) {
  return std::ranges::equal(facets, std::array{filter.source, filter.split, filter.modality},
                            [](const QString& facet, const QString& wanted) {
                              return wanted.isEmpty() || facet.compare(wanted, Qt::CaseInsensitive) == 0;
                            });
}

}  // namespace

void LoadedIndex::catchUp(const ItemStore& store, const QString& space) {
  if (const auto revision = store.revision(); space != space_ || revision != revision_) {
    *this = LoadedIndex(which_);
    space_ = space;
    revision_ = revision;
  }
  store.visit(which_, lastSerial_, [this](const ItemStore::Row& row) {
    try {
      scan_.append({row.embedding.constData(), static_cast<std::size_t>(row.embedding.size())});
    } catch (const Error& error) {
      throw Error("The search index is damaged: {}. Empty it with radask index --remove /", error.what());
    }
    if (row.item >= std::ssize(rowOfItem_)) rowOfItem_.resize(row.item + 1, -1);
    rowOfItem_[row.item] = static_cast<int>(rows_.size());
    if (!facetNumbers_.contains(row.facets))
      facetNumbers_.insert(row.facets, static_cast<int>(facetNumbers_.size()));
    const auto series =
        which_ == Embedded::Picture ? row.series : static_cast<qint64>(qHash(row.embedding) / 2);
    rows_.push_back({row.item, row.patient, series, facetNumbers_[row.facets]});
    lastSerial_ = row.serial;
  });
}

std::vector<float> LoadedIndex::boostsOf(const WordMatches& words) const {
  if (words.isEmpty()) return {};
  std::vector<float> boosts(rows_.size());
  if (!words.series.isEmpty()) {
    std::ranges::transform(rows_, boosts.begin(),
                           [&](const Row& row) { return wordWeight * words.series.value(row.series); });
  }
  for (const auto& [item, match] : words.items.asKeyValueRange()) {
    if (item >= std::ssize(rowOfItem_) || rowOfItem_[item] < 0) continue;
    auto& boost = boosts[rowOfItem_[item]];
    boost = std::max(boost, wordWeight * match);
  }
  return boosts;
}

std::vector<LoadedIndex::Match> LoadedIndex::best(const Query& query, int count) const {
  std::vector<bool> admitted(facetNumbers_.size());
  for (const auto& [facets, number] : facetNumbers_.asKeyValueRange())
    admitted[number] = passes(facets.split('\n'), query.filter);
  const auto groupOf = [&](int index) -> std::int64_t {
    const auto& row = rows_[index];
    const bool isOmitted =
        (row.patient != 0 && row.patient == query.omittedPatient) || row.series == query.omittedSeries;
    if (isOmitted || !admitted[row.facets]) return -1;
    return query.filter.groupBySeries ? row.series : index;
  };
  const auto embedding = query.embedding.empty() ? std::vector<float>(scan_.width()) : query.embedding;
  std::vector<Match> matches;
  for (const auto& [row, score] : scan_.best(embedding, count, {groupOf, boostsOf(query.words)}))
    matches.push_back({rows_[row].item, score});
  return matches;
}

void LoadedIndex::describe(IndexSummary& summary) const {
  for (int field = 0; auto* values : {&summary.sources, &summary.splits, &summary.modalities}) {
    for (const auto& facets : facetNumbers_.keys()) *values << facets.section('\n', field, field);
    values->removeAll(QString());
    values->removeDuplicates();
    values->sort(Qt::CaseInsensitive);
    ++field;
  }
}

}  // namespace radask
