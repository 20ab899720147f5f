#pragma once

#include <functional>
#include <vector>

#include "app/asking/assistant.h"

namespace radask::test {

/// An assistant whose replies a test sets, delays or makes fail. It notes what it is asked.
class ScriptedAssistant : public Assistant {
 public:
  // The script.
  HeatMap heatMap{.side = 2, .values = {1, 0, 0, 0}};
  QString failure;       // of every reply, unless empty
  bool holding = false;  // replies wait for `release`
  QString model = "scripted";
  QString withheld;
  bool isCalibrated = true;
  Checks checks{.dependence = {.others = 16, .sameAnswer = 2}, .map = {.hidingMatters = true}};

  // What happened.
  int loads = 0;
  std::vector<SharedRendering> prepared;
  std::vector<SharedRendering> asked;
  std::vector<int> explained;  // candidates' indices
  MapOptions mapOptions;       // the latest
  std::vector<SharedRendering> tried;
  int scored = 0;

  void release();
  [[nodiscard]] int heldReplies() const { return static_cast<int>(held_.size()); }

  void load() override;
  void prepare(SharedRendering rendering) override { prepared.push_back(std::move(rendering)); }
  /// Answers "liver" (index 7), then "spleen" (index 3).
  QFuture<Answer> ask(SharedRendering rendering, QString question) override;
  QFuture<HeatMap> explain(SharedRendering rendering, QString question, Candidate candidate,
                           MapOptions options) override;
  QFuture<Checks> check(SharedRendering rendering, QString question, Candidate candidate,
                        HeatMap map) override;
  /// Answers "spleen", then "liver".
  QFuture<Answer> tryOut(SharedRendering rendering, QString question) override;
  /// The picture's mean brightness.
  QFuture<double> score(SharedRendering rendering, QString question, Candidate candidate) override;
  QFuture<std::vector<Answer>> history(QString fileHash) override;
  QFuture<void> withModel(ModelCall call) override;

 private:
  template <typename T>
  QFuture<T> reply(T value);

  std::vector<std::function<void()>> held_;
  std::vector<Answer> recorded_;
};

}  // namespace radask::test
