#include "app/models/model_import.h"

#include <nlohmann/json.hpp>

#include "app/format.h"
#include "app/models/checksum.h"
#include "app/models/model_store.h"
#include "app/models/package.h"
#include "app/paths.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"
#include "inference/weights/checkpoint_import.h"

namespace radask {

QString importModel(Workspace& workspace, const ModelImport& request) {
  if (!QFileInfo(request.file).isFile()) throw Error("Cannot read {}: there is no such file.", request.file);
  ModelStore store(workspace);
  if (const auto packaged = nameInPackage(request.file)) {
    const auto name = request.name.isEmpty() ? *packaged : request.name;
    store.add(name, [&](const Path& folder) { return unpack(request.file, folder, workspace); });
    return name;
  }
  if (request.tokenizerFolder.isEmpty() || request.name.isEmpty()) {
    throw Error(
        "{} is not a model exported from radask. If it is a checkpoint, also give a name and its tokenizer's "
        "folder.",
        request.file);
  }
  const PublishedCheckpoint checkpoint{toPath(request.file), toPath(request.tokenizerFolder),
                                       toPath(request.answersFile)};
  store.add(request.name, [&](const Path& folder) -> nlohmann::json {
    importCheckpoint(checkpoint, folder);
    return {{"importedFrom", checkpoint.file.filename().string()},
            {"importedSha256", sha256OfFile(checkpoint.file)}};
  });
  return request.name;
}

}  // namespace radask
