#pragma once

#include <functional>

#include "app/datasets/training_source.h"
#include "app/jobs/training_order.h"
#include "app/json.h"
#include "app/models/hub.h"

namespace radask {

struct TrainingData;

/// What a run would learn from, and what it would cost.
struct TrainingPlan {
  struct Cost {
    double seconds = 0;
    std::int64_t bytes = 0;
  };

  static TrainingPlan of(const TrainingData& data);
  /// Reads what `record` gave. Throws the error that a failed command printed in its place.
  static TrainingPlan parse(const std::string& line);
  [[nodiscard]] nlohmann::ordered_json record() const;

  /// What the counts do not show.
  [[nodiscard]] QStringList remarks() const;
  [[nodiscard]] QString newAnswersText() const;
  [[nodiscard]] QString costText() const;
  /// All of it.
  [[nodiscard]] QString text() const;

  std::vector<TrainingSource> sources;
  QStringList newAnswers;
  QStringList leaks;
  std::optional<Cost> cost;
};

/// Reads every picture, tells `onChecked`, and then times a few steps. `request` is from checkedRequest.
TrainingPlan planTraining(Workspace& workspace, const std::string& request, const Runtime& runtime,
                          const DownloadWatcher& onDownload,
                          const std::function<void(const TrainingPlan&)>& onChecked);

}  // namespace radask
