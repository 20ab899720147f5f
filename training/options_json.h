#pragma once

#include <algorithm>
#include <array>

#include <nlohmann/json.hpp>

#include "inference/error.h"
#include "training/options.h"

namespace radask {

inline constexpr std::array<std::string_view, 4> tuningNames{"head", "fusion", "adapters", "everything"};
inline constexpr std::array<std::string_view, 4> taskNames{"vqa", "retrieval", "pretrain", "classify"};

/// The place of an option's value among its `names`.
inline std::ptrdiff_t choiceOf(const nlohmann::json& json, std::string_view option,
                               const std::array<std::string_view, 4>& names) {
  const auto* found = std::ranges::find(names, json.get<std::string>());
  if (found != names.end()) return found - names.begin();
  throw Error("{} is {}; it must be {}, {}, {} or {}.", option, json.dump(), names[0], names[1], names[2],
              names[3]);
}

inline void to_json(nlohmann::json& json, Tuning tuning) {
  json = tuningNames.at(static_cast<std::size_t>(tuning));
}
inline void from_json(const nlohmann::json& json, Tuning& tuning) {
  tuning = static_cast<Tuning>(choiceOf(json, "tuning", tuningNames));
}
inline void to_json(nlohmann::json& json, TaskKind task) {
  json = taskNames.at(static_cast<std::size_t>(task));
}
inline void from_json(const nlohmann::json& json, TaskKind& task) {
  task = static_cast<TaskKind>(choiceOf(json, "task", taskNames));
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Distortion, leastArea, mostArea, leastAspect, mostAspect,
                                                degrees, jitter)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TrainingOptions, task, tuning, epochs, leastEpochSteps,
                                                minutes, batchSize, passSize, learningRate, encoderRateFactor,
                                                warmUp, weightDecay, labelSmoothing, focus, retention, views,
                                                randomNegatives, seed, storeHalfPrecision, steps,
                                                headRateFactor, patience, stopAfter, keepsBest, beta2,
                                                clipNorm, freshAnswers, labelFraction, distortion, mlm, mim,
                                                itm, maskedWords, maskedPatches, mimRound, decoderLayers,
                                                decoderHeads, freshExperience, balanced, reworded)

}  // namespace radask
