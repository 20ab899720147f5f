#pragma once

#include <QStringList>

#include "app/json.h"
#include "training/options.h"

// A preset is JSON with "training" options and, if it can start a model from nothing, that "model". It may
// say only how it differs from the one that it "extends", and under "tasks", how it differs for each task.

namespace radask {

/// Of those in resources/presets.
QStringList presetNames();
/// One of those by name, or a file. An empty `task` is the preset's own.
nlohmann::json readPreset(const QString& nameOrFile, const QString& task = {});

TrainingOptions trainingOptionsOf(const nlohmann::json& preset);

}  // namespace radask
