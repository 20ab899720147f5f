#pragma once

#include <cstdint>

namespace radask {

class Workspace;

/// RADASK_CACHE_GB, or 10 GB.
std::int64_t featureCacheLimit();

/// Deletes the features of the runs that were used longest ago, until the rest fit into `limitBytes`. The
/// latest always stay, since an interrupted run goes on from them. It does nothing while a job runs.
void pruneFeatureCache(Workspace& workspace, std::int64_t limitBytes = featureCacheLimit());

}  // namespace radask
