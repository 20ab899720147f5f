#include "app/models/resources.h"

namespace radask {

Path resourcePath(const Path& relative) { return Path(RADASK_RESOURCES) / relative; }

}  // namespace radask
