#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "inference/engine/picture.h"
#include "inference/retrieval/recall.h"
#include "inference/weights/model_folder.h"

namespace radask {

class Engine;

using Embedding = std::vector<float>;

/// Searches with an engine's model. Like the engine, which must outlive it, it belongs to one thread.
class Retriever {
 public:
  /// Says whether re-ranking helped on validation data. Only retrieval training writes it.
  static constexpr auto findingsFile = "search.json";

  Retriever(Engine& engine, const ModelFolder& folder);
  ~Retriever();

  /// False for a model without search heads, such as an imported checkpoint.
  [[nodiscard]] bool embedsText() const;
  /// Whether it has a matching head.
  [[nodiscard]] bool matches() const;
  [[nodiscard]] bool reranksByDefault() const;

  /// Shares the engine's cache, so that a picture that is also asked about is encoded once.
  [[nodiscard]] Embedding embedQuery(const Picture& picture);
  /// Leaves the engine's cache alone.
  [[nodiscard]] Embedding embed(const Picture& picture) const;
  [[nodiscard]] Embedding embed(std::string_view text) const;

  // The matching head's logit for a candidate.
  [[nodiscard]] float match(const Picture& candidate, std::string_view query);
  [[nodiscard]] float matchQuery(const Picture& query, std::string_view candidate);

  /// Ranks the pairs' pictures and captions against each other.
  [[nodiscard]] StageRecalls recall(std::span<const CaptionPair> pairs,
                                    const std::function<Picture(int picture)>& load,
                                    const RecallPlan& plan) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace radask
