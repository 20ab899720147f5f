#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace radask {

/// Vectors of one width, searched by their product with a query. Each number is kept as a coarse and a fine
/// byte. A search reads only the coarse bytes of every row, and then both of the best few.
class VectorScan {
 public:
  struct Hit {
    int row = 0;
    float score = 0;
  };

  struct Preference {
    /// Only the best row of each group is a hit, and none of a negative group. By default each row is a
    /// group.
    std::function<std::int64_t(int row)> groupOf = [](int row) { return row; };
    /// Empty, or for each row the part of the way from its product up to 1 that it is given.
    std::vector<float> boosts;
  };

  /// A vector as it is stored and appended.
  static std::string pack(std::span<const float> vector);

  /// Throws unless it is as wide as the first.
  void append(std::string_view packed);
  [[nodiscard]] int size() const { return static_cast<int>(scales_.size()); }
  [[nodiscard]] std::size_t width() const { return width_; }

  /// Best first; of equals, the earlier row.
  [[nodiscard]] std::vector<Hit> best(std::span<const float> query, int count,
                                      const Preference& preference) const;

 private:
  /// Rows come in blocks, so that growing never holds two copies of them.
  struct Block {
    std::vector<std::int8_t> coarse, fine;
  };
  static constexpr std::size_t rowsPerBlock = 4096;

  [[nodiscard]] std::vector<Hit> shortlist(std::span<const float> query, std::size_t count,
                                           const Preference& preference) const;
  [[nodiscard]] float exactProduct(std::span<const float> query, int row) const;

  std::size_t width_ = 0;
  std::vector<Block> blocks_;
  std::vector<float> scales_;  // what one coarse step is worth in each row
};

}  // namespace radask
