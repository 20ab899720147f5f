#pragma once

#include <cstdint>
#include <vector>

namespace radask {

/// A DICOM lookup table, which clamps at both ends.
struct LookupTable {
  int firstInput = 0;
  int bits = 16;
  std::vector<std::uint16_t> entries;  // never empty

  [[nodiscard]] float operator()(float input) const {
    const float index = input - static_cast<float>(firstInput);
    if (index >= static_cast<float>(entries.size())) return entries.back();
    return index > 0 ? entries[static_cast<std::size_t>(index)] : entries.front();
  }
  /// The output that stands for full brightness.
  [[nodiscard]] float fullScale() const { return static_cast<float>((1 << bits) - 1); }
};

}  // namespace radask
