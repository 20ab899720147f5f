#pragma once

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "inference/error.h"
#include "training/options.h"

namespace radask {

inline constexpr std::array<std::string_view, 4> tuningNames{"head", "fusion", "adapters", "everything"};

inline void to_json(nlohmann::json& json, Tuning tuning) {
  json = tuningNames.at(static_cast<std::size_t>(tuning));
}

inline void from_json(const nlohmann::json& json, Tuning& tuning) {
  const auto* found = std::ranges::find(tuningNames, json.get<std::string>());
  if (found == tuningNames.end())
    throw Error("tuning is {}; it must be head, fusion, adapters or everything.", json.dump());
  tuning = static_cast<Tuning>(found - tuningNames.begin());
}

inline void to_json(nlohmann::json& json, TaskKind task) {
  json = task == TaskKind::Retrieval ? "retrieval" : "vqa";
}

inline void from_json(const nlohmann::json& json, TaskKind& task) {
  if (json != "vqa" && json != "retrieval")
    throw Error("task is {}; it must be vqa or retrieval.", json.dump());
  task = json == "vqa" ? TaskKind::Answering : TaskKind::Retrieval;
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TrainingOptions, task, tuning, epochs, leastEpochSteps,
                                                minutes, batchSize, passSize, learningRate, encoderRateFactor,
                                                warmUp, weightDecay, labelSmoothing, focus, retention, views,
                                                randomNegatives, seed, storeHalfPrecision)

}  // namespace radask
