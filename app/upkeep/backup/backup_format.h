#pragma once

// A backup is a plain zip: the header, the workspace's files, and a list of them with their sizes and dates.

namespace radask::backup {

inline constexpr int format = 1;
inline constexpr auto headerName = "radask-backup.json";
/// Names under it are percent-encoded, since zip tools convert others by locale.
inline constexpr auto filesPrefix = "workspace/";
inline constexpr auto listName = "files.json";
inline constexpr auto databaseName = "workspace.sqlite";

}  // namespace radask::backup
