#include "app/models/scores.h"

#include "app/workspace/workspace.h"

namespace radask {

void Scores::record(const QString& modelHash, const ModelScore& score) {
  workspace_.database().run("INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?)",
                            {modelHash, score.dataset, score.split, score.model.questions, score.model.right,
                             score.baseline.right, score.trainedOn});
}

std::vector<ModelScore> Scores::of(const QString& modelHash) const {
  auto row = workspace_.database().run("SELECT * FROM scores WHERE model_hash = ? ORDER BY dataset, split",
                                       {modelHash});
  const auto count = [&](const char* column) { return row.value(column).toInt(); };
  std::vector<ModelScore> scores;
  while (row.next()) {
    scores.push_back({row.value("dataset").toString(),
                      row.value("split").toString(),
                      {count("questions"), count("answered_right")},
                      {count("questions"), count("guessed_right")},
                      count("trained_on")});
  }
  return scores;
}

}  // namespace radask
