#pragma once

#include <QDateTime>

#include "app/datasets/dataset.h"

namespace radask {

struct FrozenSetEntry {
  QString name;
  QDateTime frozenAt;
  QString selection;            // the filter that chose its verdicts, in words
  std::map<Split, int> counts;  // of questions, for each of the three splits
};

/// One question of a set that is being frozen. Its picture is a kept one, so `question.picture` has no path.
struct FrozenQuestion {
  Question question;
  QString pictureHash;
  Split split = Split::Training;
  std::int64_t verdict = 0;  // the row that it came from
};

/// The data sets made of verdicts. A set never changes, and reads only pictures that the workspace keeps.
class FrozenSets {
 public:
  explicit FrozenSets(Workspace& workspace) : workspace_(workspace) {}

  /// Newest first.
  [[nodiscard]] std::vector<FrozenSetEntry> list() const;
  [[nodiscard]] bool contains(const QString& name) const;
  [[nodiscard]] Dataset read(const QString& name) const;

  /// Throws unless a new set may have this name.
  void requireFreeName(const QString& name) const;
  /// Call within a transaction.
  void add(const QString& name, const QString& selection, const std::vector<FrozenQuestion>& questions);

 private:
  Workspace& workspace_;
};

}  // namespace radask
