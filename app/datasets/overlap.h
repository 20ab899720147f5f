#pragma once

#include <QString>

namespace radask {

/// How close a picture comes to the nearest of some others. See fingerprint.h.
enum class Overlap { None, SameStudy, SamePicture };

struct OverlapCounts {
  int total = 0;
  int same = 0;
  int near = 0;
  bool complete = true;  // false if some of the other pictures are unknown

  bool operator==(const OverlapCounts&) const = default;
  void count(Overlap overlap);
  /// What `things`, such as "test pictures", share with what `learner` trained on. Empty if surely nothing.
  [[nodiscard]] QString text(const QString& learner, const QString& things) const;
};

}  // namespace radask
