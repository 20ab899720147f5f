#include "training/retrieval/closed_form.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/linalg_cholesky.h>
#include <ATen/ops/linalg_eigh.h>
#include <ATen/ops/linalg_solve_triangular.h>
#include <ATen/ops/zeros.h>

namespace radask {
namespace {

// Chosen on ROCO's validation pairs.
constexpr std::int64_t commonWords = 2000;
constexpr double pictureRidge = 1;
constexpr double textRidge = 2;
constexpr double correlationPower = 1.3;
/// Ten times that of new weights, so that the rate which suits those only refines these.
constexpr double weightSize = 0.2;

/// One side of the pairs.
class Side {
 public:
  /// `shares` [N, 1] add up to 1.
  Side(const at::Tensor& features, const at::Tensor& shares, double ridge)
      : mean(features.mul(shares).sum(0)), rows(features.sub(mean).mul_(shares.sqrt())) {
    const auto covariance = rows.t().mm(rows);
    covariance.diagonal().add_(covariance.diagonal().mean().mul(ridge).add(1e-6));
    root_ = at::linalg_cholesky(covariance);
  }

  [[nodiscard]] at::Tensor whiten(const at::Tensor& columns) const {
    return at::linalg_solve_triangular(root_, columns, /*upper=*/false);
  }

  /// The matrix [sharedWidth, features] that takes centred features along these whitened directions.
  [[nodiscard]] at::Tensor projection(const at::Tensor& directions) const {
    const auto matrix = at::linalg_solve_triangular(root_.t(), directions, /*upper=*/true);
    const auto sized = matrix.mul(weightSize).div(matrix.std().clamp_min(1e-12));
    return at::constant_pad_nd(sized, {0, SearchHeads::sharedWidth - sized.size(1)}).t();
  }

  at::Tensor mean, rows;

 private:
  at::Tensor root_;
};

/// The ids of the words that most texts use, and [N, words] of their weights in each text.
std::pair<at::Tensor, at::Tensor> commonWordsOf(const TextSummary& texts, std::int64_t vocabulary) {
  const auto ids = texts.words.cpu();
  const auto weights = texts.weights.cpu();
  const auto uses = ids.masked_select(weights.gt(0)).bincount({}, vocabulary);
  const auto common = uses.argsort(/*stable=*/true, 0, /*descending=*/true).slice(0, 0, commonWords);
  const auto others = common.size(0);
  auto columns = at::zeros({vocabulary}, at::kLong).fill_(others);
  columns.index_copy_(0, common, common.new_ones({others}).cumsum(0).sub(1));
  const auto bags = at::zeros({ids.size(0), others + 1}).scatter_add_(1, columns.take(ids), weights);
  return {common, bags.slice(1, 0, others)};
}

}  // namespace

void startInClosedForm(const TensorMap& tensors, const at::Tensor& pictures, const TextSummary& texts,
                       const at::Tensor& weights) {
  const auto weight = [&](const char* name) {
    return tensors.at(std::string(SearchHeads::prefix) + name).detach();
  };
  const auto centre = pictures.mean(0);
  const auto spread = pictures.sub(centre).square().mean(0).sqrt().clamp_min(1e-3);
  weight("standard.centre").copy_(centre);
  weight("standard.spread").copy_(spread);

  const auto [common, bags] = commonWordsOf(texts, weight("words").size(0));
  const auto shares = weights.div(weights.sum()).unsqueeze(1);
  const Side picture(pictures.sub(centre).div(spread).cpu(), shares, pictureRidge);
  const Side text(at::cat({texts.meaning.cpu(), bags}, 1), shares, textRidge);

  const auto cross = picture.whiten(text.whiten(text.rows.t().mm(picture.rows)).t());
  const auto [squares, vectors] = at::linalg_eigh(cross.mm(cross.t()));  // weakest first
  const auto strongest = [](const at::Tensor& all) {
    return all.flip(-1).slice(-1, 0, SearchHeads::sharedWidth);
  };
  const auto correlations = strongest(squares).clamp_min(0).sqrt();
  const auto directions = strongest(vectors).mul(correlations.pow(correlationPower - 1));
  const auto ofPictures = picture.projection(directions.mul(correlations));
  const auto ofTexts = text.projection(cross.t().mm(directions));

  const auto meaningWidth = texts.meaning.size(1);
  weight("picture.weight").copy_(ofPictures);
  weight("picture.bias").copy_(ofPictures.mv(picture.mean).neg());
  weight("text.weight").copy_(ofTexts.slice(1, 0, meaningWidth));
  weight("text.bias").copy_(ofTexts.mv(text.mean).neg());
  const auto words = at::zeros(weight("words").sizes());
  weight("words").copy_(words.index_copy(0, common, ofTexts.slice(1, meaningWidth).t()));
}

}  // namespace radask
