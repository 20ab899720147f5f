#pragma once

#include <QStringList>

namespace radask {

/// The migration step that adds what users have said of burned-in text, and finds records by their picture.
QStringList privacyStep();

}  // namespace radask
