#pragma once

#include "app/evaluation/tally.h"
#include "app/review/analysis/ledger.h"

namespace radask {

enum class Chart {
  QuestionType,
  Modality,
  Organ,
  Cause,
  Match,
  Confusion,
  Finding,
  Confidence,
  Declining,
  SecondThought
};

inline constexpr EnumNames<Chart, 10> chartNames{{"question_type", "modality", "organ", "cause", "match",
                                                  "confusion", "finding", "confidence", "declining",
                                                  "second_thought"}};
inline constexpr EnumNames<Chart, 10> chartTitles{
    {"Accuracy by question type", "Accuracy by modality", "Accuracy by organ", "Failures by cause",
     "Exact matches and near misses", "Commonest confusions, as shares of the failures", "Yes/no findings",
     "Accuracy by confidence", "Accuracy of answers, and of declined answers' best candidates",
     "Blinded readers after seeing the model's answer"}};

/// One bar of a chart: an accuracy, or a share.
struct Group {
  QString label;
  Tally tally;
  Filter filter;                         // selects its cases
  std::optional<double> meanConfidence;  // in the chart of confidence
};

/// A partly right answer counts as not right. Unanswerable, disputed and written cases count in no accuracy.
struct Analysis {
  Tally all;
  Tally random;  // on those picked at random, unless the filter looks at verdicts
  int unanswerable = 0;
  int written = 0;
  int disputed = 0;
  std::map<Chart, std::vector<Group>> charts;  // none is empty

  [[nodiscard]] bool isUnbiased() const { return all.questions > 0 && random.questions == all.questions; }
  /// Whether the figures can be trusted as estimates, and what they leave out.
  [[nodiscard]] QString caveat() const;
};

/// Each chart gets its `mostGroups` largest groups.
Analysis analyse(const Ledger& ledger, const Filter& filter, std::size_t mostGroups);

/// The ids of the cases that a group counted, failures first.
std::vector<qint64> casesOf(const Ledger& ledger, const Group& group);

}  // namespace radask
