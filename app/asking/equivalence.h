#pragma once

#include <QString>

namespace radask {

/// Equal for answers that say the same: "X-Ray" and "xr - plain film", or a list in another order.
QString equivalenceKey(const QString& answer);

}  // namespace radask
