#include <cstdlib>

#include <dlfcn.h>

#include "inference/error.h"
#include "training/ranks/mpi.h"

namespace radask {
namespace {

const Mpi& mpi() {
  static void* const module = dlopen("$ORIGIN/../lib/libradask_mpi.so", RTLD_NOW | RTLD_GLOBAL);
  if (module == nullptr)
    throw Error("MPI cannot be loaded ({}). Start one process only, or use a build made by ./run.",
                dlerror());
  return *static_cast<const Mpi*>(dlsym(module, "radaskMpi"));
}

/// Whether mpirun started this process, or srun did with others.
bool hasCompany() {
  const char* slurmTasks = std::getenv("SLURM_STEP_NUM_TASKS");
  const bool isOnlyTask = slurmTasks != nullptr && std::string_view(slurmTasks) == "1";
  return std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr ||
         (std::getenv("PMIX_RANK") != nullptr && !isOnlyTask);
}

}  // namespace

Ranks Ranks::ofThisProcess() {
  static const Ranks joined = hasCompany() ? mpi().join() : Ranks();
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
