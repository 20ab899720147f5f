#include "app/models/resources.h"

#include <QCoreApplication>

#include "app/paths.h"

namespace radask {

Path resourcePath(const Path& relative) {
  return weakly_canonical(toPath(QCoreApplication::applicationDirPath()) / "../share/radask" / relative);
}

}  // namespace radask
