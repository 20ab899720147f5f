#pragma once

#include "ui/studies/in_workspace.h"
#include "ui/when_done.h"

namespace radask::ui {

/// inWorkspace and whenDone together, for work that returns nothing.
inline void changeWorkspace(const QString& folder, std::function<void(Workspace&)> work, QObject* owner,
                            std::function<void()> done, FailureHandler fail) {
  const auto withResult = [work = std::move(work)](Workspace& workspace) {
    work(workspace);
    return true;
  };
  whenDone(
      inWorkspace(folder, withResult), owner, [done = std::move(done)](bool /*result*/) { done(); },
      std::move(fail));
}

}  // namespace radask::ui
