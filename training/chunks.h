#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace radask {

/// Views of `items`, `size` at a time. The last may be shorter.
template <typename Items>
auto inChunks(Items& items, std::size_t size) {
  const std::span all(items);
  std::vector<std::span<typename decltype(all)::element_type>> chunks;
  for (std::size_t first = 0; first < all.size(); first += size) {
    chunks.push_back(all.subspan(first, std::min(size, all.size() - first)));
  }
  return chunks;
}

}  // namespace radask
