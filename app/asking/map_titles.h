#pragma once

#include "app/enum_names.h"
#include "inference/explain/map_options.h"

namespace radask {

/// For menus and legends.
inline constexpr EnumNames<MapMethod, 3> mapTitles{{"Grad-CAM", "Attention", "Occlusion"}};

}  // namespace radask
