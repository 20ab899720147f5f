#pragma once

#include <string>

namespace radask {

/// Such as "2.14.1, AVX512, without CUDA".
std::string libtorchVersion();

}  // namespace radask
