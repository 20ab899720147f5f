#pragma once

#include <string>
#include <string_view>

#include "inference/models/config.h"

namespace radask {

/// Equal for answers that say the same: "X-Ray" and "xr - plain film", or a list in another order.
std::string equivalenceKey(std::string_view answer);

/// Independent scores do not add up, and a classifier's labels are its maker's own distinctions.
inline bool joinsSynonyms(const ModelConfig& config) {
  return config.scoring == Scoring::Softmax && config.purpose == Purpose::Answering;
}

}  // namespace radask
