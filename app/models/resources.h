#pragma once

#include "inference/files.h"

namespace radask {

/// A file or folder that ships with radask, found from where the program is.
Path resourcePath(const Path& relative);

}  // namespace radask
