#pragma once

#include <cstdint>
#include <mutex>
#include <optional>

#include <QCache>

#include "app/imaging/frame.h"

namespace radask {

/// The frames that were used last, up to a fixed number of bytes. Safe to share between threads.
class FrameCache {
 public:
  using Key = std::pair<std::uint64_t, int>;  // a stack's serial number and a slice's index

  explicit FrameCache(qsizetype budgetBytes) : frames_(budgetBytes) {}
  /// The one that all stacks share unless they are given another: 1 GiB.
  static std::shared_ptr<FrameCache> shared();

  [[nodiscard]] std::optional<Frame> find(const Key& key);
  void insert(const Key& key, const Frame& frame);
  void forget(std::uint64_t stack);

  [[nodiscard]] qsizetype budgetBytes() const { return frames_.maxCost(); }
  [[nodiscard]] qsizetype usedBytes() const;

 private:
  mutable std::mutex mutex_;
  QCache<Key, Frame> frames_;
};

}  // namespace radask
