#pragma once

#include <QString>

#include "training/validation.h"

namespace radask {

class Workspace;

/// The latest samples of a pre-training job. They hold pictures, so they are in the cache and not in its log.
class MaskedSamples {
 public:
  MaskedSamples(const Workspace& workspace, std::int64_t job);

  void write(const std::vector<MaskedSample>& samples) const;
  /// Empty if there are none.
  [[nodiscard]] std::vector<MaskedSample> read() const;
  void remove() const;

 private:
  QString file_;
};

}  // namespace radask
