#pragma once

#include "app/review/analysis/labelling.h"

namespace radask {

/// The current verdicts, boiled down to numbers so that filtering and counting them needs no database.
/// A copy is independent of its original.
class Ledger {
 public:
  /// Stands for a label of one facet; 0 is none.
  using Label = int;

  struct Entry {
    qint64 caseId = 0;
    qint64 verdictId = 0;
    ByFacet<Label> labels{};
    float confidence = 0;
    Outcome outcome = Outcome::Open;
    Picking picking = Picking::ByHand;
    bool settles = false;
    bool stands = false;  // it speaks for its case
    bool isDisputed = false;

    /// Whether it says that a model was right or was not.
    [[nodiscard]] bool isScored() const {
      return outcome != Outcome::Unanswerable && picking != Picking::Written;
    }
  };
  using Selection = std::vector<const Entry*>;

  /// Reads the cases that have had verdicts since the last update. Returns whether there were any.
  bool update(Workspace& workspace);

  /// Of cases that are in memory.
  static Ledger of(const std::vector<ReviewedCase>& cases);

  /// A case's entries stand together.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  /// One entry a case: a named reviewer's own, or else the one that stands, which a disputed case lacks.
  [[nodiscard]] Selection select(const Filter& filter) const;
  /// One entry for each case that passes, but on which reviewers disagree.
  [[nodiscard]] Selection disputed(const Filter& filter = {}) const;

  [[nodiscard]] const QString& text(Facet facet, Label label) const { return labels_[facet].texts[label]; }
  /// Of the current verdicts, sorted.
  [[nodiscard]] QStringList labelsOf(Facet facet) const;

 private:
  struct Labels {
    QStringList texts{QString()};
    QHash<QString, Label> byText{{QString(), 0}};
    QHash<QString, Label> byKey;
  };

  void addEntries(const ReviewedCase& reviewed, Labeller& labeller, std::vector<Entry>& entries);
  Label number(Facet facet, const QString& text);
  [[nodiscard]] Selection passing(const Filter& filter, bool (*counts)(const Entry&)) const;

  std::vector<Entry> entries_;
  ByFacet<Labels> labels_;
  qint64 lastVerdict_ = 0;
};

}  // namespace radask
