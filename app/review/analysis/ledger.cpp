#include "app/review/analysis/ledger.h"

#include "app/review/review_store.h"

namespace radask {

bool Ledger::update(Workspace& workspace) {
  Labeller labeller;
  QSet<qint64> touched;
  std::vector<Entry> fresh;
  qint64 lastVerdict = lastVerdict_;
  const auto add = [&](const ReviewedCase& reviewed) {
    touched << reviewed.subject.id;
    lastVerdict = std::max(lastVerdict, std::ranges::max_element(reviewed.history, {}, &Verdict::id)->id);
    addEntries(reviewed, labeller, fresh);
  };
  ReviewStore(workspace).visitReviewed(add, lastVerdict_);
  std::erase_if(entries_, [&](const Entry& entry) { return touched.contains(entry.caseId); });
  entries_.append_range(fresh);
  lastVerdict_ = lastVerdict;
  return !touched.isEmpty();
}

Ledger Ledger::of(const std::vector<ReviewedCase>& cases) {
  Ledger ledger;
  Labeller labeller;
  for (const auto& reviewed : cases) ledger.addEntries(reviewed, labeller, ledger.entries_);
  return ledger;
}

void Ledger::addEntries(const ReviewedCase& reviewed, Labeller& labeller, std::vector<Entry>& entries) {
  const Case& subject = reviewed.subject;
  const Verdict* standing = reviewed.standing();
  for (const Verdict* verdict : reviewed.current()) {
    Entry entry{.caseId = subject.id,
                .verdictId = verdict->id,
                .confidence = subject.candidates.empty()
                                  ? 0
                                  : static_cast<float>(subject.candidates.front().confidence),
                .outcome = verdict->opinion.outcome,
                .picking = reviewed.pickingOf(*verdict),
                .settles = verdict->settles,
                .stands = verdict == standing,
                .isDisputed = standing == nullptr};
    const auto texts = labeller.labelsOf(reviewed, *verdict);
    for (std::size_t facet = 0; facet < texts.size(); ++facet) {
      entry.labels.at(facet) = number(static_cast<Facet>(facet), texts.at(facet));
    }
    entries.push_back(entry);
  }
}

Ledger::Label Ledger::number(Facet facet, const QString& text) {
  auto& [texts, byText, byKey] = labels_[facet];
  if (const auto known = byText.constFind(text); known != byText.cend()) return *known;
  Label& label = byKey[labelKey(facet, text)];
  if (label == 0) {
    label = static_cast<Label>(texts.size());
    texts << text;
  }
  return byText[text] = label;
}

Ledger::Selection Ledger::passing(const Filter& filter, bool (*counts)(const Entry&)) const {
  std::vector<std::pair<Facet, std::vector<Label>>> wanted;
  for (const auto& [facet, texts] : filter) {
    auto& labels = wanted.emplace_back(facet, std::vector<Label>()).second;
    for (const auto& text : texts) labels.push_back(labels_[facet].byKey.value(labelKey(facet, text), -1));
  }
  Selection selection;
  for (const Entry& entry : entries_) {
    const auto passes = [&](const auto& rule) {
      return std::ranges::contains(rule.second, entry.labels[rule.first]);
    };
    const bool isAnotherCase = selection.empty() || selection.back()->caseId != entry.caseId;
    if (isAnotherCase && counts(entry) && std::ranges::all_of(wanted, passes)) selection.push_back(&entry);
  }
  return selection;
}

Ledger::Selection Ledger::select(const Filter& filter) const {
  if (filter.contains(Facet::Reviewer))
    return passing(filter, [](const Entry& entry) { return !entry.settles; });
  return passing(filter, [](const Entry& entry) { return entry.stands; });
}

Ledger::Selection Ledger::disputed(const Filter& filter) const {
  return passing(filter, [](const Entry& entry) { return entry.isDisputed; });
}

QStringList Ledger::labelsOf(Facet facet) const {
  const auto& texts = labels_[facet].texts;
  std::vector<bool> isUsed(texts.size());
  for (const Entry& entry : entries_) isUsed[entry.labels[facet]] = true;
  QStringList used;
  for (Label label = 1; label < texts.size(); ++label) {
    if (isUsed[label]) used << texts[label];
  }
  used.sort(Qt::CaseInsensitive);
  return used;
}

}  // namespace radask
