#pragma once

#include <functional>
#include <vector>

#include "app/json.h"
#include "app/models/hub.h"

namespace radask {

class Workspace;

inline constexpr auto starterName = "starter";

struct ModelEntry {
  QString name;
  QString parent;
  QString architecture;
  Path path;
  bool active = false;
};

/// A model whose files are all at hand and match their checksums.
struct StoredModel {
  QString name;
  QString hash;  // of everything that decides its answers
  ModelFolder folder;
};

/// The starter model and the workspace's own. A model never changes once it is added.
class ModelStore {
 public:
  explicit ModelStore(Workspace& workspace) : workspace_(workspace) {}

  [[nodiscard]] std::vector<ModelEntry> list() const;
  [[nodiscard]] QString activeName() const;
  void activate(const QString& name);
  /// The model that rollBack would make active; empty if there is none.
  [[nodiscard]] QString previousName() const;
  /// Undoes the latest activation that has not been undone.
  void rollBack();

  /// The folder of a model given by name or folder, or of the active one if `nameOrFolder` is empty.
  [[nodiscard]] Path locate(const QString& nameOrFolder) const;
  [[nodiscard]] StoredModel open(const QString& nameOrFolder, const DownloadWatcher& watcher = {}) const;
  /// Locates a hub file, downloading it if need be, and checks it against its checksum.
  [[nodiscard]] Path fetch(const HubFile& file, const DownloadWatcher& watcher) const;

  /// Throws unless a new model may have this name.
  void requireFreeName(const QString& name) const;
  /// Adds the model that `write` puts into an empty folder, whole or not at all. `write` returns its card.
  void add(const QString& name, const std::function<nlohmann::json(const Path& folder)>& write);
  /// Its children keep all that they need. Throws if it is the starter or active, or a job still needs it.
  void remove(const QString& name);

 private:
  [[nodiscard]] Path pathOf(const QString& name) const;
  [[nodiscard]] bool contains(const QString& name) const;
  [[nodiscard]] QStringList earlierActive() const;
  void setActive(const QString& name, const QStringList& earlier);
  /// Gives `work` an empty folder beside the models, and deletes it afterwards.
  void withStagingFolder(const std::function<void(const Path&)>& work) const;

  Workspace& workspace_;
};

}  // namespace radask
