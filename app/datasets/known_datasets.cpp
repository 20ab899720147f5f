#include "app/datasets/known_datasets.h"

#include "app/datasets/frozen_sets.h"
#include "app/worded.h"
#include "app/workspace/workspace.h"

namespace radask {
namespace {

QStringList recentPaths(Workspace& workspace) {
  return workspace.setting(recentDatasetsSetting).split('\n', Qt::SkipEmptyParts);
}

}  // namespace

std::vector<KnownDataset> knownDatasets(Workspace& workspace) {
  std::vector<KnownDataset> known;
  for (auto& set : FrozenSets(workspace).list()) {
    known.push_back(
        {set.name, set.name,
         worded("Frozen set: {} training, {} validation and {} test questions", set.counts[Split::Training],
                set.counts[Split::Validation], set.counts[Split::Test])});
  }
  for (const auto& path : recentPaths(workspace)) {
    if (const QFileInfo file(path); file.exists()) known.push_back({path, file.fileName(), path});
  }
  return known;
}

void rememberDataset(Workspace& workspace, const QString& path) {
  constexpr int mostRemembered = 12;
  auto paths = QStringList(path) + recentPaths(workspace);
  paths.removeDuplicates();
  workspace.setSetting(recentDatasetsSetting, paths.mid(0, mostRemembered).join('\n'));
}

}  // namespace radask
