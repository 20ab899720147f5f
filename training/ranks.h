#pragma once

#include <span>
#include <string>

namespace radask {

/// The processes that train one model together. By default, this one alone.
struct Ranks {
  int index = 0;
  int count = 1;
  int indexOnMachine = 0;

  /// The first call joins the others, if mpirun or srun started this process.
  static Ranks ofThisProcess();
  /// Ends work that went well. After a failure, exiting without it makes the launcher stop the others.
  void leave() const;

  [[nodiscard]] bool leads() const { return index == 0; }
  /// Replaces `values` with their sums over all ranks.
  void sum(std::span<float> values) const;
  /// The leader's `text`, on every rank.
  [[nodiscard]] std::string share(std::string text) const;
};

}  // namespace radask
