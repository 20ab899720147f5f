#pragma once

#include "app/asking/answer.h"
#include "app/asking/answer_checks.h"
#include "app/models/model_store.h"
#include "inference/checks/speller.h"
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
  /// The question as `ask` gives it to the engine, whose maps and checks must get the same.
  [[nodiscard]] std::string spelled(const QString& question) const {
    return speller_(question.toStdString()).text;
  }
  [[nodiscard]] Engine& engine() { return engine_; }
  [[nodiscard]] const StoredModel& model() const { return model_; }

 private:
  [[nodiscard]] std::string meaningOf(int index, SideLayout layout) const;
  [[nodiscard]] std::vector<Candidate> rank(const Prediction& prediction, SideLayout layout, int count) const;

  StoredModel model_;
  Engine engine_;
  Speller speller_;
  /// For each layout, the model's answers, gathered where they say the same.
  std::map<SideLayout, std::map<std::string, std::vector<int>>> meanings_;
  bool mixesSides_ = false;
};

}  // namespace radask
