#include <map>
#include <optional>
#include <ranges>

#include <ATen/cuda/CUDAGraph.h>
#include <ATen/ops/empty_like.h>
#include <c10/core/Event.h>
#include <c10/core/StreamGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <c10/util/ScopeExit.h>

#include "inference/kernels/gpu.h"

namespace radask::gpu {
namespace {

/// Set while this thread records, and is not already in a branch.
thread_local std::optional<c10::Stream> freeStream;

void waitFor(const c10::Stream& earlier, const c10::Stream& later) {
  c10::Event event(c10::kCUDA);
  event.record(earlier);
  event.block(later);
}

/// Runs `work` on `stream` after all that the current one holds. That one must later wait for `stream`.
void branchTo(const c10::Stream& stream, const std::function<void()>& work) {
  waitFor(c10::cuda::getCurrentCUDAStream(), stream);
  const c10::StreamGuard onStream(stream);
  work();
}

class Recording {
 public:
  Recording(const Computation& computation, const Tensors& inputs, c10::Device device,
            c10::MempoolId_t pool) {
    // cuBLAS keeps a workspace for each stream that it meets, so all recordings use the same two.
    thread_local const c10::Stream main = c10::cuda::getStreamFromPool();
    thread_local const c10::Stream side = c10::cuda::getStreamFromPool();
    for (const auto& input : inputs) inputs_.push_back(at::empty_like(input, device).copy_(input));
    freeStream = side;
    const auto leaving = c10::make_scope_exit([] { freeStream.reset(); });
    branchTo(main, [&] {
      computation(inputs_);  // weights and libraries are set up on first use, which cannot be recorded
      graph_.capture_begin(pool, cudaStreamCaptureModeThreadLocal);
      waitFor(main, side);  // a stream that is recorded may wait only for another that is
      const auto end = [&] {
        waitFor(side, main);
        graph_.capture_end();
      };
      try {
        outputs_ = computation(inputs_);
      } catch (...) {
        end();
        throw;
      }
      end();
    });
    waitFor(main, c10::cuda::getCurrentCUDAStream());
  }

  Tensors operator()(const Tensors& inputs) {
    for (const auto& [own, input] : std::views::zip(inputs_, inputs))
      own.copy_(input.is_cpu() ? input.pin_memory() : input, /*non_blocking=*/true);
    graph_.replay();
    auto outputs = outputs_;
    for (auto& output : outputs) output = output.clone();  // the next replay writes over them
    return outputs;
  }

 private:
  at::cuda::CUDAGraph graph_;
  Tensors inputs_, outputs_;
};

}  // namespace

Computation replayed(c10::Device device, Computation computation) {
  if (!device.is_cuda()) return computation;
  using Shapes = std::vector<std::vector<std::int64_t>>;
  return [device, computation = std::move(computation), pool = at::cuda::graph_pool_handle(),
          recordings = std::make_shared<std::map<Shapes, Recording>>()](const Tensors& inputs) {
    Shapes shapes;
    for (const auto& input : inputs) shapes.push_back(input.sizes().vec());
    return recordings->try_emplace(shapes, computation, inputs, device, pool).first->second(inputs);
  };
}

void sideBySide(const std::function<void()>& first, const std::function<void()>& second) {
  const auto side = std::exchange(freeStream, {});
  side ? branchTo(*side, first) : first();
  second();
  if (side) waitFor(*side, c10::cuda::getCurrentCUDAStream());
  freeStream = side;
}

}  // namespace radask::gpu
