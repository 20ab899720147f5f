#include "inference/weights/renaming.h"

#include "inference/error.h"

namespace radask {

std::string replaceEach(std::string name, const Renames& renames) {
  for (const auto& [from, to] : renames) {
    if (const auto at = name.find(from); at != std::string::npos) name.replace(at, from.size(), to);
  }
  return name;
}

TensorMap translate(const TensorMap& tensors, const std::string& prefix, const Renames& starts,
                    const Renames& parts) {
  TensorMap translated;
  for (const auto& [name, tensor] : tensors) {
    for (const auto& [from, to] : starts) {
      if (!name.starts_with(from)) continue;
      translated[prefix + std::string(to) + replaceEach(name.substr(from.size()), parts)] = tensor;
    }
  }
  return translated;
}

TensorMap takeWithPrefix(TensorMap& tensors, std::string_view prefix) {
  TensorMap taken;
  for (auto next = tensors.lower_bound(std::string(prefix));
       next != tensors.end() && next->first.starts_with(prefix);) {
    taken.insert(tensors.extract(next++));
  }
  return taken;
}

at::Tensor& requireTensor(TensorMap& tensors, const std::string& name, int dimensions) {
  const auto found = tensors.find(name);
  if (found == tensors.end() || found->second.dim() != dimensions || found->second.numel() == 0) {
    throw Error("the weight {} is missing or misshapen", name);
  }
  return found->second;
}

int rowsOf(TensorMap& tensors, const std::string& name) {
  return static_cast<int>(requireTensor(tensors, name, 2).size(0));
}

}  // namespace radask
