#include "app/cli/interruption.h"

#include <atomic>
#include <csignal>

namespace radask::cli {
namespace {

std::atomic_bool signalled = false;

void handleWith(void (*handler)(int)) {
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, handler);
}

}  // namespace

Interruption::Interruption()
    : watcher_([this](const std::stop_token& done) {
        while (!done.stop_requested() && !signalled)
          std::this_thread::sleep_for(std::chrono::milliseconds(20));
        if (!signalled) return;
        handleWith(SIG_DFL);
        source_.request_stop();
      }) {
  handleWith([](int /*number*/) { signalled = true; });
}

Interruption::~Interruption() { handleWith(SIG_DFL); }

}  // namespace radask::cli
