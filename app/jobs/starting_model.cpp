#include "app/jobs/starting_model.h"

#include "app/jobs/encoder_source.h"
#include "inference/json_file.h"
#include "inference/models/config_json.h"
#include "inference/weights/published_encoders.h"

namespace radask {
namespace {

ModelConfig patched(const ModelConfig& config, const Json& patch) {
  Json json = config;
  json.merge_patch(patch);
  return json;
}

void makeMmbert(ModelConfig& config, const Path& resNetWeights) {
  auto& text = config.textEncoder;
  if (text.kind != TextEncoderKind::Bert) throw Error("MMBERT's text encoder must be a BERT.");
  text.kind = TextEncoderKind::Mmbert;
  text.stack.layers = 0;
  config.fusion.width = text.stack.width;
  config.mmbert = MmbertConfig{describeResNet(resNetWeights)};
}

}  // namespace

ModelFolder untrainedModelOf(const Json& preset, const ModelStore& store, const DownloadWatcher& watcher) {
  if (!preset.contains("model")) throw Error("This preset only fine-tunes. Name a model with --from.");
  const auto& model = preset["model"];
  const auto image = locateEncoder(model.at("imageEncoder"), store, watcher);
  const auto text = locateEncoder(model.at("textEncoder"), store, watcher);
  const bool isMmbert = model.value("architecture", "m3ae") == "mmbert";
  const int imageSize = model.at("imageSize").get<int>();
  ModelConfig config{
      .imageEncoder = isMmbert ? resNetInput(imageSize) : describeImageEncoder(image.folder, imageSize),
      .textEncoder = describeTextEncoder(text.folder, model.at("maxTokens").get<int>()),
      .fusion = model.at("fusion").get<StackConfig>(),
      .patchPooling = model.value("patchPooling", 1)};
  if (isMmbert) makeMmbert(config, image.weights.file);
  // Else the model would learn which data set tends to leave the question mark out.
  config.textEncoder.dropsFinalPunctuation = true;
  return {.path = image.folder,
          .config = patched(config, model.value("config", Json::object())),
          .tokenizerFolder = text.folder,
          .imageEncoder = image.weights,
          .textEncoder = text.weights};
}

void reshape(ModelFolder& model, const Json& preset) {
  if (!preset.contains("config")) return;
  const auto meantFor = preset.value("model", Json::object()).value("architecture", "m3ae");
  if (meantFor != model.config.architecture()) {
    throw Error("The preset is for {}, but the model in {} is {}.", meantFor, model.path.string(),
                model.config.architecture());
  }
  model.config = patched(model.config, preset["config"]);
}

}  // namespace radask
