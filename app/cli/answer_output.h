#pragma once

#include "app/asking/answer.h"
#include "app/cli/console.h"

namespace radask::cli {

/// What was answered, without what was asked.
Record toOutcomeRecord(const Answer& answer);
Record toRecord(const Answer& answer);
/// The question, then the candidates with confidence bars, then any warnings.
std::string toText(const Answer& answer);

}  // namespace radask::cli
