#include "inference/engine/backend.h"

#include <algorithm>

#include <ATen/Context.h>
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
  const bool isInt8 = runtime.precision == Precision::Int8;
  if (isInt8 && (runtime.device == Device::Cuda || !kernels::supports(c10::kFloat)))
    throw Error("int8 runs only in radask's CPU kernels. Choose another --precision.");
  const bool onGpu = runtime.device != Device::Cpu && !isInt8 && at::detail::getCUDAHooks().hasCUDA();
  if (runtime.device == Device::Cuda && !onGpu) {
    throw Error(
        "No CUDA GPU can be used. Use --device cpu, or install an NVIDIA driver and start ./run again.");
  }
  at::internal::lazy_init_num_threads();
  static const int usualThreads = at::get_num_threads();
  const int threads = runtime.threads > 0 ? runtime.threads : usualThreads;
  if (threads != at::get_num_threads()) at::set_num_threads(threads);
  keepFreedMemory();
  at::globalContext().setSDPUseCuDNN(false);  // it would build a plan for every length of question

  Backend backend{.device = onGpu ? c10::kCUDA : c10::kCPU, .isInt8 = isInt8};
  const bool prefersBf16 =
      (runtime.precision == Precision::Auto || isInt8) && (onGpu || kernels::hasNativeBf16());
  if (runtime.precision == Precision::Bf16 || prefersBf16) backend.type = c10::kBFloat16;
  if (runtime.precision == Precision::Fp16) backend.type = c10::kHalf;
  return backend;
}

bool Backend::hasOwnKernels() const { return device.is_cpu() && kernels::supports(type); }

bool Backend::hasOwnAttention() const { return hasOwnKernels() && !kernels::hasAmx(type); }

Runtime Backend::describe() const {
  auto precision = Precision::Fp32;
  if (type != c10::kFloat) precision = type == c10::kHalf ? Precision::Fp16 : Precision::Bf16;
  return {device.is_cpu() ? Device::Cpu : Device::Cuda, isInt8 ? Precision::Int8 : precision,
          at::get_num_threads()};
}

bool isOutOfGpuMemory(const c10::Error& error) {
  // Only the first of these has a type of its own.
  return std::ranges::any_of(
      std::array{"CUDA out of memory", "CUDA error: out of memory", "_STATUS_ALLOC_FAILED"},
      [&](const char* words) { return error.msg().contains(words); });
}

Runtime onCpuInstead(const Runtime& runtime) {
  return {Device::Cpu, runtime.precision == Precision::Fp32 ? Precision::Fp32 : Precision::Auto,
          runtime.threads};
}

Runtime settle(const Runtime& runtime) { return Backend::choose(runtime).describe(); }

std::string_view nameOf(Device device) {
  return std::array{"auto", "cpu", "cuda"}[static_cast<std::size_t>(device)];
}

std::string_view nameOf(Precision precision) {
  return std::array{"auto", "fp32", "bf16", "fp16", "int8"}[static_cast<std::size_t>(precision)];
}

}  // namespace radask
