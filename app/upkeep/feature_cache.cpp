#include "app/upkeep/feature_cache.h"

#include <QDirListing>

#include "app/jobs/job_store.h"
#include "app/workspace/workspace.h"

namespace radask {
namespace {

struct Features {
  QString folder;
  std::int64_t bytes = 0;
  QDateTime lastUsed;
};

Features measure(const QString& folder) {
  using enum QDirListing::IteratorFlag;
  Features features{folder};
  for (const auto& entry : QDirListing(folder, FilesOnly | Recursive)) {
    const auto file = entry.fileInfo();
    features.bytes += file.size();
    features.lastUsed = std::max({features.lastUsed, file.lastModified(), file.lastRead()});
  }
  return features;
}

}  // namespace

std::int64_t featureCacheLimit() {
  return std::int64_t{1'000'000'000} * qEnvironmentVariableIntegerValue("RADASK_CACHE_GB").value_or(10);
}

void pruneFeatureCache(Workspace& workspace, std::int64_t limitBytes) {
  std::vector<Features> runs;
  for (const auto& folder :
       QDirListing(workspace.folder("cache/features").path(), QDirListing::IteratorFlag::DirsOnly))
    runs.push_back(measure(folder.filePath()));
  if (std::ranges::contains(JobStore(workspace).list(), JobState::Running, &Job::state)) return;
  std::ranges::sort(runs, std::greater(), &Features::lastUsed);
  std::int64_t bytes = 0;
  for (const auto& run : runs) {
    bytes += run.bytes;
    if (bytes > limitBytes && &run != runs.data()) QDir(run.folder).removeRecursively();
  }
}

}  // namespace radask
