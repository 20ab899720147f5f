#pragma once

#include <functional>

#include "inference/models/mmbert_fusion.h"
#include "inference/models/network.h"

namespace radask {

/// MMBERT (Khare et al., 2021). The Exclusive variant has an expert for each category of question, and a
/// router that picks one. Its picture tokens and pooled feature are those of all experts side by side, with
/// zeros for the ones that were not asked. So each expert has its own columns of the answer head.
class Mmbert : public Network {
 public:
  Mmbert(const ModelConfig& sizes, Parameters& parameters);

  [[nodiscard]] at::Tensor pictureTokens(const at::Tensor& pixels,
                                         const at::Tensor& routes = {}) const override;
  [[nodiscard]] at::Tensor features(const at::Tensor& pixels) const override;
  [[nodiscard]] at::Tensor tokensFromFeatures(const at::Tensor& features,
                                              const at::Tensor& routes) const override;
  [[nodiscard]] at::Tensor routeLogits(const Tokens& text) const override;

  [[nodiscard]] const ResNet& resNetOf(int expert) const { return resNets_[expert % resNets_.size()]; }
  /// The ResNet's outputs, averaged down to what the projections read.
  [[nodiscard]] Taps reduced(Taps taps) const;
  /// The text at full length, with one expert's picture tokens in its slots.
  [[nodiscard]] Tokens sequenceOf(const at::Tensor& pictures, const Tokens& text) const;

  std::vector<MmbertFusion> experts;

 private:
  struct Router {
    TransformerLayer layer;
    Linear output;
  };
  /// Picks an expert's samples out of a batch.
  using Pick = std::function<at::Tensor(const at::Tensor&)>;

  [[nodiscard]] at::Tensor fuse(const at::Tensor& pictures, const Tokens& text, Looks* looks) const override;
  [[nodiscard]] at::Tensor byExpert(const at::Tensor& routes,
                                    const std::function<at::Tensor(int expert, const Pick&)>& compute) const;

  std::vector<ResNet> resNets_;
  std::optional<Router> router_;
};

}  // namespace radask
