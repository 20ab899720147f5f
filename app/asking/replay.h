#pragma once

#include "app/asking/answer.h"
#include "app/models/hub.h"
#include "app/settings.h"

namespace radask {

class Workspace;

struct Replay {
  Answer answer;            // as computed now; it is not recorded
  QStringList differences;  // from the record, in what was answered
  QStringList changes;      // in the model, precision or version, which may explain them
};

/// Puts a recorded question to its kept picture again, with the recorded model and precision unless
/// `settings` names others.
Replay replay(Workspace& workspace, std::int64_t id, const Settings& settings,
              const DownloadWatcher& watcher);

}  // namespace radask
