#pragma once

#include "app/jobs/running_job.h"

namespace radask {

/// The mean and sample standard deviation of each score that all of two or more jobs' `results` have. Its
/// record has "models", "mean" and "deviation".
JobReport spreadOf(const std::vector<nlohmann::ordered_json>& results);

}  // namespace radask
