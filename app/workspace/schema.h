#pragma once

#include <QStringList>

namespace radask {

/// Entry n holds the statements that take a workspace from version n to n + 1. Released ones never change.
const QList<QStringList>& migrations();

}  // namespace radask
