#pragma once

#include "app/format.h"

namespace radask {

/// fmt::format for a QString. Unlike with chained QString::arg, a "%1" in an argument stays as it is.
template <typename... Args>
QString worded(fmt::format_string<Args...> pattern, Args&&... args) {
  return QString::fromStdString(fmt::format(pattern, std::forward<Args>(args)...));
}

}  // namespace radask
