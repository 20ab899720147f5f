#include "inference/retrieval/vector_scan.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <unordered_set>

#include "inference/error.h"

namespace radask {
namespace {

constexpr float coarseSteps = 127;
constexpr float finePerCoarse = 254;
constexpr float querySteps = 2047;  // products of 8,192 numbers still fit 32 bits

float stepOf(std::span<const float> vector, float steps) {
  float largest = std::numeric_limits<float>::epsilon();
  for (const float value : vector) largest = std::max(largest, std::abs(value));
  return largest / steps;
}

#if defined(__x86_64__) && defined(__linux__)
[[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#endif
void multiply(const std::int8_t* rows, std::span<const std::int16_t> query,
              std::span<std::int32_t> products) {
  for (auto& product : products) {
    std::int32_t sum = 0;
    for (std::size_t i = 0; i < query.size(); ++i) sum += rows[i] * query[i];
    product = sum;
    rows += query.size();
  }
}

float boosted(float product, std::size_t row, const VectorScan::Preference& preference) {
  return preference.boosts.empty() ? product : product + preference.boosts[row] * (1 - product);
}

void keepBest(std::vector<VectorScan::Hit>& hits, std::size_t count,
              const VectorScan::Preference& preference) {
  std::ranges::sort(hits, {}, [](const auto& hit) { return std::pair(-hit.score, hit.row); });
  std::unordered_set<std::int64_t> groups;
  std::vector<VectorScan::Hit> kept;
  for (const auto& hit : hits) {
    if (kept.size() < count && groups.insert(preference.groupOf(hit.row)).second) kept.push_back(hit);
  }
  hits = std::move(kept);
}

}  // namespace

std::string VectorScan::pack(std::span<const float> vector) {
  const float scale = stepOf(vector, coarseSteps);
  std::string packed(sizeof scale + 2 * vector.size(), '\0');
  std::memcpy(packed.data(), &scale, sizeof scale);
  for (std::size_t i = 0; i < vector.size(); ++i) {
    const float steps = vector[i] / scale;
    const float coarse = std::round(steps);
    packed[sizeof scale + i] = static_cast<char>(std::lround(coarse));
    packed[sizeof scale + vector.size() + i] =
        static_cast<char>(std::lround((steps - coarse) * finePerCoarse));
  }
  return packed;
}

void VectorScan::append(std::string_view packed) {
  float scale = 0;
  if (scales_.empty() && packed.size() > sizeof scale) width_ = (packed.size() - sizeof scale) / 2;
  if (packed.size() != sizeof scale + 2 * width_) throw Error("an embedding has the wrong length");
  if (scales_.size() % rowsPerBlock == 0) blocks_.emplace_back();
  std::memcpy(&scale, packed.data(), sizeof scale);
  scales_.push_back(scale);
  const auto* bytes = reinterpret_cast<const std::int8_t*>(packed.data() + sizeof scale);
  auto& [coarse, fine] = blocks_.back();
  coarse.insert(coarse.end(), bytes, bytes + width_);
  fine.insert(fine.end(), bytes + width_, bytes + 2 * width_);
}

std::vector<VectorScan::Hit> VectorScan::best(std::span<const float> query, int count,
                                              const Preference& preference) const {
  constexpr std::size_t spare = 32;  // for rows that the coarse bytes put just too low
  if (scales_.empty()) return {};
  if (query.size() != width_) throw Error("an embedding has the wrong length");
  const auto wanted = static_cast<std::size_t>(count);
  auto hits = shortlist(query, 2 * wanted + spare, preference);
  for (auto& [row, score] : hits) score = boosted(exactProduct(query, row), row, preference);
  keepBest(hits, wanted, preference);
  return hits;
}

std::vector<VectorScan::Hit> VectorScan::shortlist(std::span<const float> query, std::size_t count,
                                                   const Preference& preference) const {
  const float queryStep = stepOf(query, querySteps);
  std::vector<std::int16_t> steps;
  for (const float value : query) steps.push_back(static_cast<std::int16_t>(std::lround(value / queryStep)));

  std::vector<Hit> hits;
  std::vector<std::int32_t> products;
  float bar = std::numeric_limits<float>::lowest();
  for (std::size_t row = 0; const auto& block : blocks_) {
    products.resize(block.coarse.size() / width_);
    multiply(block.coarse.data(), steps, products);
    for (const auto product : products) {
      const Hit hit{static_cast<int>(row),
                    boosted(static_cast<float>(product) * scales_[row] * queryStep, row, preference)};
      ++row;
      if (hit.score <= bar || preference.groupOf(hit.row) < 0) continue;
      hits.push_back(hit);
      if (hits.size() < 4 * count) continue;
      keepBest(hits, count, preference);
      if (hits.size() == count) bar = hits.back().score;
    }
  }
  return hits;
}

float VectorScan::exactProduct(std::span<const float> query, int row) const {
  const auto& [coarse, fine] = blocks_[row / rowsPerBlock];
  const auto start = row % rowsPerBlock * width_;
  float sum = 0;
  for (std::size_t i = 0; i < width_; ++i) {
    sum += query[i] *
           (static_cast<float>(coarse[start + i]) + static_cast<float>(fine[start + i]) / finePerCoarse);
  }
  return sum * scales_[row];
}

}  // namespace radask
