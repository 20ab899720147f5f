#pragma once

#include "app/asking/answer.h"
#include "app/asking/answer_checks.h"
#include "app/models/model_store.h"
#include "inference/engine/engine.h"

namespace radask {

struct Reply {
  Answer answer;  // not recorded yet
  Prediction prediction;
};

/// Puts questions to one model and words its answers for the user. It belongs to the thread that made it.
class Answerer {
 public:
  static constexpr int usualCandidates = 5;

  Answerer(StoredModel model, const Runtime& runtime);

  /// Throws if the question is empty or absurdly long.
  static void checkQuestion(const QString& question);

  [[nodiscard]] Reply ask(const Rendering& rendering, const QString& question,
                          int candidates = usualCandidates);
  [[nodiscard]] Dependence dependenceOf(const QString& question, const Candidate& candidate);
  [[nodiscard]] Engine& engine() { return engine_; }
  [[nodiscard]] const StoredModel& model() const { return model_; }

 private:
  [[nodiscard]] std::vector<Candidate> rank(const Prediction& prediction, SideLayout layout, int count) const;

  StoredModel model_;
  Engine engine_;
  /// For each layout, the model's answers, gathered where they read the same.
  std::map<SideLayout, std::map<QString, std::vector<int>>> wordings_;
  bool mixesSides_ = false;
};

}  // namespace radask
