#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace radask {

/// How many of the first stage's best the matching head ranks again, unless the user says otherwise.
inline constexpr int usualRerankDepth = 16;

/// Turns the cosine of a picture and a text into a logit, to which the matching head's adds.
inline constexpr double cosinePerLogit = 0.1;

struct CaptionPair {
  int picture = 0;
  std::string caption;
};

/// The share of queries with a true partner among their best 1, 5 and 10. A tie counts against the partner.
struct Recall {
  static constexpr std::array depths{1, 5, 10};
  using AtDepths = std::array<double, depths.size()>;

  AtDepths textToImage{};
  AtDepths imageToText{};

  [[nodiscard]] double mean() const;
};

struct RecallPlan {
  int rerankDepth = usualRerankDepth;  // 0: the first stage alone
  bool allPairs = false;               // the paper's protocol, which a model without embeddings always gets
  std::function<void(double fraction)> onMatching = [](double) {};
};

struct StageRecalls {
  std::optional<Recall> embeddings;
  std::optional<Recall> reranked;
  std::optional<Recall> allPairs;  // by the matching head alone
};

}  // namespace radask
