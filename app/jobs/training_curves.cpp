#include "app/jobs/training_curves.h"

#include <cstring>

#include <nlohmann/json.hpp>

namespace radask {

void TrainingCurves::add(const JobLogEntry& entry) {
  if (!entry.record.contains(R"("epoch":)")) return;
  auto record = nlohmann::json::parse(entry.record.toStdString());
  const int step = record.value("step", 0);
  if (record["loss"].is_number()) loss[step] = record["loss"].get<double>();
  for (const auto& [name, value] : record.items()) {
    if (name.starts_with(validationPrefix) && value.is_number())
      validation[name.substr(std::strlen(validationPrefix))][step] = value;
  }
}

}  // namespace radask
