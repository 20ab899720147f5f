#include "inference/engine/backend.h"

#include <ATen/Parallel.h>
#include <ATen/detail/CUDAHooksInterface.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "inference/error.h"
#include "inference/kernels/kernels.h"

namespace radask {
namespace {

/// By default glibc returns each freed activation to the system, and the next layer faults it back in.
void keepFreedMemory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

}  // namespace

Backend Backend::choose(const Runtime& runtime) {
  const bool onGpu = runtime.device != Device::Cpu && at::detail::getCUDAHooks().hasCUDA();
  if (runtime.device == Device::Cuda && !onGpu) {
    throw Error(
        "No CUDA GPU can be used. Use --device cpu, or install an NVIDIA driver and start ./run again.");
  }
  at::internal::lazy_init_num_threads();
  if (runtime.threads > 0) at::set_num_threads(runtime.threads);
  keepFreedMemory();

  Backend backend{.device = onGpu ? c10::kCUDA : c10::kCPU};
  const bool prefersBf16 =
      runtime.precision == Precision::Auto && (onGpu || kernels::supports(c10::kBFloat16));
  if (runtime.precision == Precision::Bf16 || prefersBf16) backend.type = c10::kBFloat16;
  if (runtime.precision == Precision::Fp16) backend.type = c10::kHalf;
  return backend;
}

bool Backend::hasOwnKernels() const { return device.is_cpu() && kernels::supports(type); }

Runtime Backend::describe() const {
  const auto half = type == c10::kHalf ? Precision::Fp16 : Precision::Bf16;
  return {device.is_cpu() ? Device::Cpu : Device::Cuda, type == c10::kFloat ? Precision::Fp32 : half,
          at::get_num_threads()};
}

Runtime settle(const Runtime& runtime) { return Backend::choose(runtime).describe(); }

std::string_view nameOf(Device device) {
  return std::array{"auto", "cpu", "cuda"}[static_cast<std::size_t>(device)];
}

std::string_view nameOf(Precision precision) {
  return std::array{"auto", "fp32", "bf16", "fp16"}[static_cast<std::size_t>(precision)];
}

}  // namespace radask
