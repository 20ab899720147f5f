#pragma once

#include <vector>

#include <QString>

#include "app/imaging/frame.h"

namespace radask {

struct WindowPreset {
  QString name;
  Window window;
};

/// The usual CT windows, in Hounsfield units.
const std::vector<WindowPreset>& windowPresets();

/// Reads "WIDTH/LEVEL" or a preset's name.
Window parseWindow(const QString& text);

}  // namespace radask
