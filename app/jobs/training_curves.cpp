#include "app/jobs/training_curves.h"

#include <nlohmann/json.hpp>

namespace radask {

void TrainingCurves::add(const JobLogEntry& entry) {
  if (!entry.record.contains(R"("epoch":)")) return;
  auto record = nlohmann::json::parse(entry.record.toStdString());
  const int step = record.value("step", 0);
  if (record["loss"].is_number()) loss[step] = record["loss"].get<double>();
  if (record["validation_accuracy"].is_number())
    validationAccuracy[step] = record["validation_accuracy"].get<double>();
}

}  // namespace radask
