#pragma once

#include "app/enum_names.h"
#include "app/imaging/orientation.h"
#include "inference/weights/model_folder.h"

namespace radask {

inline constexpr EnumNames<Sides, 3> sidesNames{{"unstated", "patient", "image"}};
inline constexpr EnumNames<SideLayout, 2> layoutNames{{"facing", "unrelated"}};

}  // namespace radask
