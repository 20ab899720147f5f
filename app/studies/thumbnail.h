#pragma once

#include <QString>

#include "inference/engine/picture.h"

namespace radask {

/// A file's middle frame, rendered and shrunk to fit a square. It decodes, so keep it off the GUI thread.
Picture thumbnail(const QString& path, int side);

}  // namespace radask
