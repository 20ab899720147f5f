#pragma once

#include "training/ranks.h"

namespace radask {

/// What Ranks needs of MPI. It is a module, loaded only under a launcher: merely loading MPI's transports
/// takes 0.4 s, and hooks the process's allocator.
struct Mpi {
  Ranks (*join)();
  void (*leave)();
  void (*sum)(std::span<float> values);
  void (*share)(std::string& text);
};

extern "C" const Mpi radaskMpi;

}  // namespace radask
