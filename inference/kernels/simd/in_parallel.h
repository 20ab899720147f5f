#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include <omp.h>

namespace radask::kernels {

/// Each thread takes a run of neighbouring tasks, whose data its cache may hold from the last kernel, and
/// then helps with the others' runs: cores differ in speed, by design or because they are shared. Threads are
/// not woken if the tasks touch few `numbers` in all.
template <typename Work>
void inParallel(std::int64_t tasks, std::int64_t numbers, const Work& work) {
  constexpr std::int64_t fewestNumbers = 20'000;
  struct alignas(64) Run {
    std::atomic<std::int64_t> taken;
  };
  const int threads = tasks > 1 && numbers > fewestNumbers ? omp_get_max_threads() : 1;
  if (threads == 1) {
    for (std::int64_t task = 0; task < tasks; ++task) work(task);
    return;
  }
  std::vector<Run> runs(threads);
#pragma omp parallel
  for (int turn = 0; turn < threads; ++turn) {
    const int run = (omp_get_thread_num() + turn) % threads;
    const auto take = [&] {
      return run * tasks / threads + runs[run].taken.fetch_add(1, std::memory_order_relaxed);
    };
    for (auto task = take(); task < (run + 1) * tasks / threads; task = take()) work(task);
  }
}

}  // namespace radask::kernels
