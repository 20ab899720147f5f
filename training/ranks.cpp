#include <cstdlib>

#include <dlfcn.h>

#include "inference/error.h"
#include "training/ranks/mpi.h"

namespace radask {
namespace {

const Mpi& mpi() {
  static void* const module = dlopen("$ORIGIN/../lib/libradask_mpi.so", RTLD_NOW | RTLD_GLOBAL);
  if (module == nullptr)
    throw Error("This radask has no MPI. Start it alone, or build it from source with ./run.");
  return *static_cast<const Mpi*>(dlsym(module, "radaskMpi"));
}

}  // namespace

Ranks Ranks::ofThisProcess() {
  // mpirun and srun both set this.
  static const Ranks joined = std::getenv("PMIX_RANK") == nullptr ? Ranks() : mpi().join();
  return joined;
}

void Ranks::leave() const {
  if (count > 1) mpi().leave();
}

void Ranks::sum(std::span<float> values) const {
  if (count > 1) mpi().sum(values);
}

std::string Ranks::share(std::string text) const {
  if (count > 1) mpi().share(text);
  return text;
}

}  // namespace radask
