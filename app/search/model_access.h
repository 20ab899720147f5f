#pragma once

#include <functional>

namespace radask {

class Retriever;
struct ModelFolder;

using ModelCall = std::function<void(const ModelFolder&, Retriever&)>;
/// Makes a call on the model's own thread, and returns or throws when that has.
using ModelAccess = std::function<void(const ModelCall&)>;

}  // namespace radask
