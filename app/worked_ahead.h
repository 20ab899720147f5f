#pragma once

#include <future>
#include <generator>
#include <ranges>
#include <vector>

#include <QThreadPool>
#include <QtConcurrentMap>

namespace radask {

/// Yields each of `items` with `work(item)`, or with what that threw. The work is done for a few items at a
/// time, on several cores, and never while the caller runs: a model's threads wait for each other, so they
/// must not share the cores.
template <std::ranges::forward_range Items, typename Work, typename Item = std::ranges::range_value_t<Items>,
          typename Result = std::invoke_result_t<Work, const Item&>>
std::generator<std::pair<Item, std::shared_future<Result>>> workedAhead(Items items, Work work) {
  constexpr int together = 16;
  constexpr int mostThreads = 4;  // decoding a mammogram takes some 150 MB
  QThreadPool pool;
  pool.setMaxThreadCount(std::min(mostThreads, QThread::idealThreadCount()));
  for (const auto batch : items | std::views::chunk(together)) {
    std::vector<std::packaged_task<Result()>> tasks;
    for (const Item& item : batch) tasks.emplace_back([&] { return work(item); });
    QtConcurrent::blockingMap(&pool, tasks, [](auto& task) { task(); });
    for (auto [item, task] : std::views::zip(batch, tasks)) co_yield {item, task.get_future()};
  }
}

}  // namespace radask
