#pragma once

#include <QString>

namespace radask {

class Workspace;

struct ModelImport {
  QString file;  // an exported model, or a checkpoint in the format of M3AE's or MMBERT's authors
  QString name;  // empty: the one it was exported under
  // For a checkpoint only; see PublishedCheckpoint.
  QString tokenizerFolder;
  QString answersFile;
};

/// Adds the model to the workspace, whole or not at all, and returns its name.
QString importModel(Workspace& workspace, const ModelImport& request);

}  // namespace radask
