#include "training/ranks/mpi.h"

#include <cstdint>

#include <mpi.h>

namespace radask {
namespace {

void leave() { MPI_Finalize(); }

Ranks join() {
  int threadSupport = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threadSupport);
  Ranks ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &ranks.index);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks.count);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_rank(machine, &ranks.indexOnMachine);
  MPI_Comm_free(&machine);
  if (ranks.count == 1) leave();
  return ranks;
}

void sum(std::span<float> values) {
  MPI_Allreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_FLOAT, MPI_SUM,
                MPI_COMM_WORLD);
}

void share(std::string& text) {
  std::uint64_t size = text.size();
  MPI_Bcast(&size, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
  text.resize(size);
  MPI_Bcast(text.data(), static_cast<int>(size), MPI_CHAR, 0, MPI_COMM_WORLD);
}

}  // namespace

const Mpi radaskMpi{join, leave, sum, share};

}  // namespace radask
