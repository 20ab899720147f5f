#include "app/review/analysis/agreement.h"

#include <ranges>

namespace radask {

void Ratings::add(int first, int second) {
  ++cases_;
  agreed_ += int{first == second};
  ++uses_[first][0];
  ++uses_[second][1];
}

std::optional<double> Ratings::kappa() const {
  if (uses_.size() < 2) return {};
  double byChance = 0;  // in cases
  for (const auto& [first, second] : uses_ | std::views::values)
    byChance += static_cast<double>(first) * second / cases_;
  return (agreed_ - byChance) / (cases_ - byChance);
}

std::vector<Agreement> agreements(const Ledger& ledger) {
  const auto reviewerOf = [&](const Ledger::Entry& entry) {
    return ledger.text(Facet::Reviewer, entry.labels[Facet::Reviewer]);
  };
  std::map<std::pair<QString, QString>, Agreement> pairs;
  const auto& entries = ledger.entries();
  for (auto one = entries.begin(); one != entries.end(); ++one) {
    for (auto other = one + 1; other != entries.end() && other->caseId == one->caseId; ++other) {
      if (one->settles || other->settles) continue;
      const auto [first, second] = std::ranges::minmax(*one, *other, {}, reviewerOf);
      Agreement& pair =
          pairs.try_emplace({reviewerOf(first), reviewerOf(second)}, reviewerOf(first), reviewerOf(second))
              .first->second;
      pair.verdicts.add(first.labels[Facet::Verdict], second.labels[Facet::Verdict]);
      if (first.labels[Facet::FirstAnswer] != 0 && second.labels[Facet::FirstAnswer] != 0)
        pair.firstAnswers.add(first.labels[Facet::FirstAnswer], second.labels[Facet::FirstAnswer]);
    }
  }
  const auto found = pairs | std::views::values;
  return {found.begin(), found.end()};
}

}  // namespace radask
