#include "app/cli/model_loading.h"

#include "app/format.h"

namespace radask::cli {

DownloadWatcher downloadWatcher(const Console& console) {
  return [&console](const QString& what, std::int64_t done, std::int64_t total) {
    const auto fraction = total > 0 ? static_cast<double>(done) / static_cast<double>(total) : 0;
    console.progress(fmt::format("Downloading {}", what), fraction);
    return true;
  };
}

Answerer loadAnswerer(Workspace& workspace, const Context& context) {
  const auto runtime = settle(context.settings.runtime);  // a missing GPU is reported before any download
  return {ModelStore(workspace).open(context.settings.model, downloadWatcher(context.console)), runtime};
}

}  // namespace radask::cli
