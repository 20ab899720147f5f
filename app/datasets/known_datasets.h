#pragma once

#include <vector>

#include <QString>

namespace radask {

class Workspace;

inline constexpr auto recentDatasetsSetting = "recent data sets";  // one path a line

struct KnownDataset {
  QString source;  // as readDataset takes it
  QString name;
  QString detail;  // its size, or its path
};

/// The frozen sets, newest first, then the tables and folders that were remembered and are still there.
std::vector<KnownDataset> knownDatasets(Workspace& workspace);
void rememberDataset(Workspace& workspace, const QString& path);

}  // namespace radask
