#pragma once

#include <stop_token>
#include <thread>

namespace radask::cli {

/// While it lives, the first Ctrl+C or SIGTERM asks work to stop instead of ending the program.
class Interruption {
 public:
  Interruption();
  ~Interruption();

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread watcher_;  // a signal handler may not request a stop itself
};

}  // namespace radask::cli
