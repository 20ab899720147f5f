#pragma once

#include "app/review/analysis/ledger.h"

namespace radask {

/// Two raters' labels for the same cases.
class Ratings {
 public:
  void add(int first, int second);

  [[nodiscard]] int cases() const { return cases_; }
  [[nodiscard]] int agreed() const { return agreed_; }
  /// Cohen's. None without cases, or if both always give one and the same label.
  [[nodiscard]] std::optional<double> kappa() const;

 private:
  int cases_ = 0;
  int agreed_ = 0;
  std::map<int, std::array<int, 2>> uses_;  // of each label, by each rater
};

struct Agreement {
  QString first;
  QString second;
  Ratings verdicts;
  Ratings firstAnswers;  // on the cases that both read blind
};

/// For each two reviewers who have judged a case in common. Rulings on their disagreements make no
/// difference.
std::vector<Agreement> agreements(const Ledger& ledger);

}  // namespace radask
