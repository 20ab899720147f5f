#pragma once

#include <functional>

#include <nlohmann/json_fwd.hpp>

#include "inference/files.h"
#include "inference/weights/tensor_map.h"

// A safetensors file that holds JSON notes, and features in 8 bits with a scale for each row.

namespace radask {

void writeNotesFile(const Path& file, const nlohmann::json& notes, const TensorMap& features);
/// Whatever `use` throws is reported as damage to the file. The features come in half precision.
void readNotesFile(const Path& file,
                   const std::function<void(const nlohmann::json& notes, const TensorMap& features)>& use);
/// At most `count` evenly spaced rows of one feature, without reading the rest.
at::Tensor sampleOfNotesFile(const Path& file, const std::string& feature, std::int64_t count);

}  // namespace radask
