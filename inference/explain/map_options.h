#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace radask {

/// Models store these numbers, so new methods go at the end.
enum class MapMethod { GradCam, Attention, Occlusion };
inline constexpr std::array<std::string_view, 3> mapMethodNames{"gradcam", "attention", "occlusion"};

struct MapOptions {
  std::optional<MapMethod> method;  // none: the model's usual one
  int layer = 0;                    // of Grad-CAM: the image encoder's output, or before this fusion round
  std::optional<int> rival;         // another answer: the map then shows why this one and not that
};

}  // namespace radask
