#pragma once

#include <map>

#include "app/datasets/dataset.h"

// Reading a research bundle, which app/export writes.
namespace radask::bundle {

inline constexpr auto manifestFile = "manifest.json";
inline constexpr auto formatField = "radask_bundle";
inline constexpr int formatVersion = 1;

/// SHA-256 by path inside the bundle.
using Checksums = std::map<QString, QString>;

bool isBundle(const QString& folder);

/// As the manifest lists them.
Checksums listedFiles(const QString& folder);

/// Throws unless the tables and pictures match their checksums. Overlays, DICOM files and the report are not
/// read back, and may have been deleted.
void verify(const QString& folder);

/// The bundle that is `path`, or whose manifest or unedited table `path` is.
std::optional<QString> folderOf(const QString& path);

/// The questions whose right answers are known.
Dataset readDataset(const QString& folder);

}  // namespace radask::bundle
