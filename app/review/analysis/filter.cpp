#include "app/review/analysis/filter.h"

#include "app/review/verdict.h"

namespace radask {

bool looksAtVerdicts(const Filter& filter) { return filter.lower_bound(Facet::Verdict) != filter.end(); }

Filter failuresOf(Filter filter) {
  auto& verdicts = filter.try_emplace(Facet::Verdict, outcomeNames.all()).first->second;
  verdicts.removeIf(
      [](const QString& name) { return !isFailure(outcomeNames.parse(name).value_or(Outcome::Open)); });
  return filter;
}

QString describe(const Filter& filter) {
  QStringList parts;
  for (const auto& [facet, labels] : filter) parts << facetNames(facet) + ": " + labels.join(" or ");
  return parts.isEmpty() ? "all verdicts" : parts.join("; ");
}

}  // namespace radask
