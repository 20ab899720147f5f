#pragma once

#include <array>
#include <string_view>

namespace radask {

enum class Device { Auto, Cpu, Cuda };
enum class Precision { Auto, Fp32, Bf16, Fp16, Int8 };
inline constexpr std::array devices{Device::Auto, Device::Cpu, Device::Cuda};
inline constexpr std::array precisions{Precision::Auto, Precision::Fp32, Precision::Bf16, Precision::Fp16,
                                       Precision::Int8};

/// Where and how the user asks for a model to run.
struct Runtime {
  Device device = Device::Auto;
  Precision precision = Precision::Auto;
  int threads = 0;  // 0: one for each core
};

/// What `runtime` comes to on this machine. Throws if it asks for a GPU and there is none.
Runtime settle(const Runtime& runtime);

std::string_view nameOf(Device device);
std::string_view nameOf(Precision precision);

}  // namespace radask
