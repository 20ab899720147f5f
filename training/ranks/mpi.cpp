#include <cstdint>
#include <cstdlib>

#include <mpi.h>

#include "training/ranks.h"

namespace radask {
namespace {

Ranks join() {
  // Both launchers set this. Starting MPI without one costs a second and opens sockets.
  if (std::getenv("PMIX_RANK") == nullptr) return {};
  int threadSupport = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threadSupport);
  Ranks ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &ranks.index);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks.count);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_rank(machine, &ranks.indexOnMachine);
  MPI_Comm_free(&machine);
  if (ranks.count == 1) MPI_Finalize();
  return ranks;
}

}  // namespace

Ranks Ranks::ofThisProcess() {
  static const Ranks joined = join();
  return joined;
}

void Ranks::leave() const {
  if (count > 1) MPI_Finalize();
}

void Ranks::sum(std::span<float> values) const {
  if (count == 1) return;
  MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_FLOAT, MPI_SUM,
                MPI_COMM_WORLD);
}

std::string Ranks::share(std::string text) const {
  if (count == 1) return text;
  std::uint64_t size = text.size();
  MPI_Bcast(&size, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
  text.resize(size);
  MPI_Bcast(text.data(), static_cast<int>(size), MPI_CHAR, 0, MPI_COMM_WORLD);
  return text;
}

}  // namespace radask
