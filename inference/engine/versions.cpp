#include "inference/engine/versions.h"

#include <ATen/Version.h>
#include <fmt/format.h>
#include <torch/headeronly/version.h>

namespace radask {

std::string libtorchVersion() {
  return fmt::format("{}, {}, {} CUDA", TORCH_VERSION, at::get_cpu_capability(),
                     at::detail::getCUDAHooks().hasCUDART() ? "with" : "without");
}

}  // namespace radask
