#pragma once

#include <QString>

#include "inference/files.h"

namespace radask {

inline Path toPath(const QString& path) { return path.toStdU16String(); }
inline QString fromPath(const Path& path) { return QString::fromStdU16String(path.u16string()); }

}  // namespace radask
