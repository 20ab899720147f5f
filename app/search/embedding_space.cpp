#include "app/search/embedding_space.h"

#include "app/models/checksum.h"
#include "inference/models/config_json.h"
#include "inference/text/tokenizer.h"

namespace radask {

QString embeddingSpace(const ModelFolder& model, const QDir& checksums) {
  const auto& config = model.config;
  nlohmann::json identity{config.imageEncoder, config.textEncoder, config.patchPooling};
  std::vector files{model.imageEncoder.file, model.textEncoder.file, model.adapters, model.searchHeads};
  if (config.mmbert) files.push_back(model.fusionWeights);  // it holds the projections of the taps
  for (const auto& name : Tokenizer::fileNames(config.textEncoder))
    files.push_back(model.tokenizerFolder / name);
  for (const auto& file : files) identity.push_back(file.empty() ? "" : rememberedSha256(file, checksums));
  return QString::fromStdString(sha256(identity.dump()));
}

}  // namespace radask
