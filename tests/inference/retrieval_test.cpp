#include <numeric>

#include <ATen/ops/eye.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros.h>

#include "inference/retrieval/recall_pool.h"
#include "inference/retrieval/vector_scan.h"
#include "tests/support/engine_test.h"

namespace radask::test {
namespace {

using testing::ElementsAre;
using Vector = std::vector<float>;

std::vector<int> rowsOf(const std::vector<VectorScan::Hit>& hits) {
  std::vector<int> rows(hits.size());
  std::ranges::transform(hits, rows.begin(), &VectorScan::Hit::row);
  return rows;
}

VectorScan scanOf(const std::vector<Vector>& vectors) {
  VectorScan scan;
  for (const auto& vector : vectors) scan.append(VectorScan::pack(vector));
  return scan;
}

class RandomScan : public testing::TestWithParam<std::size_t> {};

TEST_P(RandomScan, ScoresAsAFullPrecisionProductDoes) {
  std::mt19937 random(GetParam());
  const auto draw = [&] {
    Vector vector(GetParam());
    std::ranges::generate(vector, [&] { return std::normal_distribution<float>(0, 1)(random); });
    return vector;
  };
  std::vector<Vector> vectors(9000);  // more than two blocks
  std::ranges::generate(vectors, draw);
  const auto scan = scanOf(vectors);
  for (int trial = 0; trial < 5; ++trial) {
    const auto query = draw();
    Vector exact;
    for (const auto& vector : vectors)
      exact.push_back(std::inner_product(query.begin(), query.end(), vector.begin(), 0.0F));
    auto sorted = exact;
    std::ranges::sort(sorted, std::greater());
    const auto hits = scan.best(query, 10, {});
    ASSERT_EQ(hits.size(), 10);
    for (std::size_t rank = 0; rank < hits.size(); ++rank) {
      EXPECT_NEAR(hits[rank].score, exact[hits[rank].row], 2e-3);
      EXPECT_NEAR(hits[rank].score, sorted[rank], 2e-3);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Widths, RandomScan, testing::Values(3, 67, 192));

TEST(VectorScan, GivesEachGroupsBestRowEvenWhereOneGroupFillsTheTop) {
  std::vector<Vector> vectors;
  vectors.reserve(1000);
  for (int row = 0; row < 1000; ++row) vectors.push_back({1 - static_cast<float>(row) / 1000, 0.1F});
  const VectorScan::Preference preference{[](int row) { return row < 5 ? -1 : row / 400; }};
  EXPECT_THAT(rowsOf(scanOf(vectors).best(Vector{1, 0}, 5, preference)), ElementsAre(5, 400, 800));
}

TEST(VectorScan, ABoostTakesARowPartOfTheWayToOne) {
  const auto hits = scanOf({{0.5F, 0}, {0.2F, 0}, {0, 0}}).best(Vector{1, 0}, 3, {.boosts = {0, 0.5F, 0}});
  EXPECT_THAT(rowsOf(hits), ElementsAre(1, 0, 2));
  EXPECT_NEAR(hits[0].score, 0.6, 1e-4);
}

TEST(VectorScan, RefusesAnotherWidth) {
  EXPECT_TRUE(VectorScan().best(Vector{1}, 3, {}).empty());
  auto scan = scanOf({{1, 0}});
  EXPECT_THAT([&] { scan.append(VectorScan::pack(Vector{1, 0, 0})); }, failsWith("wrong length"));
  EXPECT_THAT([&] { std::ignore = scan.best(Vector{1}, 1, {}); }, failsWith("wrong length"));
}

TEST(Recall, CountsTheWrongCandidatesAheadOfTheBestPartner) {
  auto scores = at::tensor({12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1}).to(at::kFloat).repeat({4, 1});
  auto arePartners = at::zeros({4, 12}, at::kBool);
  for (const auto& [query, candidate] : {std::pair(0, 0), {0, 11}, {1, 4}, {2, 5}, {3, 10}})
    arePartners[query][candidate] = true;
  EXPECT_THAT(recallAtDepths(scores, arePartners), ElementsAre(0.25, 0.5, 0.75));
}

TEST(Recall, AModelThatScoresAllAlikeFindsNothing) {
  const auto arePartners = at::eye(11).to(at::kBool);
  EXPECT_THAT(recallAtDepths(at::zeros({11, 11}), arePartners), ElementsAre(0, 0, 0));
  EXPECT_THAT(recallAtDepths(at::zeros({11, 11}).div(0), arePartners), ElementsAre(0, 0, 0));
}

}  // namespace
}  // namespace radask::test
