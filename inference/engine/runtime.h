#pragma once

namespace radask {

enum class Device { Auto, Cpu, Cuda };
enum class Precision { Auto, Fp32, Bf16, Fp16 };

/// Where and how the user asks for a model to run.
struct Runtime {
  Device device = Device::Auto;
  Precision precision = Precision::Auto;
  int threads = 0;  // 0: one for each core
};

}  // namespace radask
