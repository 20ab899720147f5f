#pragma once

#include <functional>

#include <QString>

namespace radask {

/// Tells how far work is. It may throw to cancel it.
using UpkeepProgress = std::function<void(const QString& task, double fraction)>;

inline void ignoreProgress(const QString& /*task*/, double /*fraction*/) {}

}  // namespace radask
