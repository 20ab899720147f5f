#pragma once

#include <QStringList>

#include "app/settings.h"

namespace radask::ui {

/// Shows the window, with `paths` opened, until it is closed. After a restore it opens again on the backup.
void runDesktop(Settings settings, QStringList paths);

}  // namespace radask::ui
