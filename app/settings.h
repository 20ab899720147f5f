#pragma once

#include <QString>

#include "inference/engine/runtime.h"

namespace radask {

/// The options that both programs take.
struct Settings {
  QString workspace;  // empty: the default folder
  QString model;      // a name or a folder; empty: the active model
  Runtime runtime;
};

}  // namespace radask
