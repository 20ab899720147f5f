#include "app/review/analysis/analysis.h"

#include <unordered_map>

namespace radask {
namespace {

using Entry = Ledger::Entry;

struct Count {
  Tally tally;
  double confidenceSum = 0;
  const Entry* example = nullptr;
};

bool isCorrect(const Entry* entry) { return entry->outcome == Outcome::Correct; }

Tally tallyOf(const Ledger::Selection& entries) {
  return {static_cast<int>(entries.size()), static_cast<int>(std::ranges::count_if(entries, isCorrect))};
}

/// Draws charts of some entries, which passed `filter`.
class Charting {
 public:
  Charting(const Ledger& ledger, Filter filter, std::size_t mostGroups)
      : ledger_(ledger),
        filter_(std::move(filter)),
        mostGroups_(mostGroups),
        entries_(ledger.select(filter_)) {
    std::erase_if(entries_, [](const Entry* entry) { return !entry->isScored(); });
  }

  [[nodiscard]] const Ledger::Selection& entries() const { return entries_; }

  /// Of the entries that have the facet, the largest group first.
  [[nodiscard]] std::vector<Group> accuracyBy(Facet facet) const { return groups(facet, facet, mostGroups_); }

  [[nodiscard]] std::vector<Group> sharesBy(Facet facet) const {
    const auto having =
        std::ranges::count_if(entries_, [&](const Entry* entry) { return entry->labels[facet] != 0; });
    return asShares(accuracyBy(facet), having);
  }

  [[nodiscard]] std::vector<Group> confusions() const {
    auto pairs = groups(Facet::Answer, Facet::RightAnswer, mostGroups_);
    for (Group& pair : pairs)
      pair.label = QString("said %1, was %2").arg(pair.label, pair.filter[Facet::RightAnswer].front());
    return asShares(pairs, std::ssize(entries_));
  }

  /// The right answer of each is yes or no.
  [[nodiscard]] std::vector<Group> findings() const {
    auto rates = groups(Facet::Finding, Facet::RightAnswer, 2 * mostGroups_);
    for (Group& rate : rates) {
      rate.label +=
          meaningKey(rate.filter[Facet::RightAnswer].front()) == "yes" ? ": sensitivity" : ": specificity";
    }
    std::ranges::sort(rates, {}, &Group::label);
    return rates;
  }

  [[nodiscard]] std::vector<Group> calibration() const {
    auto tenths = groups(Facet::Confidence, Facet::Confidence, 10);
    std::ranges::sort(tenths, {}, &Group::label);
    return tenths;
  }

 private:
  static std::vector<Group> asShares(std::vector<Group> groups, std::ptrdiff_t whole) {
    for (Group& group : groups) group.tally = {static_cast<int>(whole), group.tally.questions};
    return groups;
  }

  /// By the labels of two facets, of which the first names the group.
  [[nodiscard]] std::vector<Group> groups(Facet first, Facet second, std::size_t most) const {
    std::unordered_map<qint64, std::size_t> places;
    std::vector<Count> counts;
    for (const Entry* entry : entries_) {
      if (entry->labels[first] == 0 || entry->labels[second] == 0) continue;
      const auto [place, isNew] =
          places.try_emplace(qint64{entry->labels[first]} << 32 | entry->labels[second], counts.size());
      Count& count = isNew ? counts.emplace_back(Count{.example = entry}) : counts[place->second];
      count.tally = {count.tally.questions + 1, count.tally.right + int{isCorrect(entry)}};
      count.confidenceSum += entry->confidence;
    }
    std::ranges::stable_sort(counts, std::greater(),
                             [](const Count& count) { return count.tally.questions; });
    counts.resize(std::min(counts.size(), most));

    std::vector<Group> groups;
    for (const auto& [tally, confidenceSum, example] : counts) {
      Group& group = groups.emplace_back(ledger_.text(first, example->labels[first]), tally, filter_);
      for (const Facet facet : {first, second})
        group.filter[facet] = {ledger_.text(facet, example->labels[facet])};
      if (first == Facet::Confidence) group.meanConfidence = confidenceSum / tally.questions;
    }
    return groups;
  }

  const Ledger& ledger_;
  Filter filter_;
  std::size_t mostGroups_;
  Ledger::Selection entries_;
};

}  // namespace

QString Analysis::caveat() const {
  QString text = isUnbiased() ? "These cases were picked at random, so the figures are unbiased."
                              : "Not all of these cases were picked at random, so the figures are biased.";
  QStringList apart;
  for (const auto& [count, kind] :
       {std::pair(unanswerable, "unanswerable"), {disputed, "disputed"}, {written, "written by reviewers"}}) {
    if (count > 0) apart << QString("%1 %2").arg(count).arg(kind);
  }
  return apart.isEmpty() ? text : text + " Not counted: " + apart.join(", ") + '.';
}

Analysis analyse(const Ledger& ledger, const Filter& filter, std::size_t mostGroups) {
  const Charting scored(ledger, filter, mostGroups);
  const Charting failures(ledger, failuresOf(filter), mostGroups);
  const auto selected = ledger.select(filter);
  auto random = scored.entries();
  std::erase_if(random, [&](const Entry* entry) { return entry->picking != Picking::Random; });

  Analysis analysis{
      .all = tallyOf(scored.entries()),
      .random = looksAtVerdicts(filter) ? Tally() : tallyOf(random),
      .unanswerable = static_cast<int>(std::ranges::count(selected, Outcome::Unanswerable, &Entry::outcome)),
      .written = static_cast<int>(std::ranges::count(selected, Picking::Written, &Entry::picking)),
      .disputed = filter.contains(Facet::Reviewer) ? 0 : static_cast<int>(ledger.disputed(filter).size()),
      .charts = {{Chart::QuestionType, scored.accuracyBy(Facet::QuestionType)},
                 {Chart::Modality, scored.accuracyBy(Facet::Modality)},
                 {Chart::Organ, scored.accuracyBy(Facet::Organ)},
                 {Chart::Cause, failures.sharesBy(Facet::Cause)},
                 {Chart::Match, scored.sharesBy(Facet::Match)},
                 {Chart::Confusion, failures.confusions()},
                 {Chart::Finding, scored.findings()},
                 {Chart::Confidence, scored.calibration()},
                 {Chart::SecondThought, scored.sharesBy(Facet::SecondThought)}}};
  if (auto both = scored.accuracyBy(Facet::Declining); both.size() > 1)
    analysis.charts[Chart::Declining] = std::move(both);
  std::erase_if(analysis.charts, [](const auto& chart) { return chart.second.empty(); });
  return analysis;
}

std::vector<qint64> casesOf(const Ledger& ledger, const Group& group) {
  auto entries = Charting(ledger, group.filter, 0).entries();
  std::ranges::stable_partition(entries, std::not_fn(isCorrect));
  std::vector<qint64> cases;
  for (const Entry* entry : entries) cases.push_back(entry->caseId);
  return cases;
}

}  // namespace radask
