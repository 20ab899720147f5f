#include "training/ranks.h"

// Stands in for mpi.cpp where the engine preset finds no MPI.

namespace radask {

Ranks Ranks::ofThisProcess() { return {}; }

void Ranks::leave() const {}

void Ranks::sum(std::span<float> /*values*/) const {}

std::string Ranks::share(std::string text) const { return text; }

}  // namespace radask
