#pragma once

#include <QtConcurrentRun>

#include "app/workspace/workspace.h"

namespace radask::ui {

/// Runs `work(Workspace&)` on another thread, with a connection of its own.
template <typename Work>
auto inWorkspace(const QString& folder, Work work) {
  return QtConcurrent::run([folder, work = std::move(work)] {
    Workspace workspace(folder);
    return work(workspace);
  });
}

}  // namespace radask::ui
