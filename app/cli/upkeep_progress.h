#pragma once

#include "app/cli/console.h"
#include "app/cli/interruption.h"
#include "app/upkeep/progress.h"
#include "inference/error.h"

namespace radask::cli {

/// Shows a bar. After Ctrl+C it unwinds the work, so that no half-written copy of patients' data is left.
inline UpkeepProgress interruptibleProgressOn(const Console& console) {
  return [&console, interruption = std::make_shared<Interruption>()](const QString& task, double fraction) {
    if (interruption->token().stop_requested()) throw Error("Cancelled. Nothing was changed.");
    console.progress(task.toStdString(), fraction);
  };
}

}  // namespace radask::cli
