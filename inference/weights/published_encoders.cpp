#include "inference/weights/published_encoders.h"

#include "inference/json_file.h"
#include "inference/weights/model_weights.h"
#include "inference/weights/resnet_names.h"

namespace radask {
namespace {

constexpr std::array imageNetMean{0.485F, 0.456F, 0.406F};
constexpr std::array imageNetDeviation{0.229F, 0.224F, 0.225F};

/// transformers leaves out what equals its defaults, which are the base models' sizes.
StackConfig stackOf(const Json& json, double normEpsilon) {
  const int width = json.value("hidden_size", 768);
  return {.layers = json.value("num_hidden_layers", 12),
          .width = width,
          .heads = json.value("num_attention_heads", 12),
          .innerWidth = json.value("intermediate_size", width * json.value("mlp_ratio", 4)),
          .normEpsilon = json.value("layer_norm_eps", normEpsilon),
          .dropout = json.value("hidden_dropout_prob", 0.0),
          .attentionDropout = json.value("attention_probs_dropout_prob", 0.0)};
}

/// Refuses a variant that would load and then compute something else.
void requireSetting(const Path& folder, const Json& json, const std::string& name, const Json& usual) {
  if (json.value(name, usual) == usual) return;
  throw Error("The encoder in {} has {} = {}; radask supports only {}.", folder.string(), name,
              json[name].dump(), usual.dump());
}

}  // namespace

ImageEncoderConfig describeImageEncoder(const Path& folder, int imageSize) {
  return readJson(folder / "config.json", [&](const Json& whole) -> ImageEncoderConfig {
    const auto type = whole.value("model_type", whole.value("architecture", "nameless"));
    if (type == "dinov2") {
      requireSetting(folder, whole, "hidden_act", "gelu");
      requireSetting(folder, whole, "use_swiglu_ffn", false);
      return {.kind = ImageEncoderKind::Dinov2,
              .stack = stackOf(whole, 1e-6),
              .imageSize = imageSize,
              .patchSize = whole.value("patch_size", 14),
              .mean = imageNetMean,
              .deviation = imageNetDeviation};
    }
    if (type != "clip" && type != "clip_vision_model") {
      throw Error("{} holds a {} model; M3AE's image encoder must be CLIP or DINOv2.", folder.string(), type);
    }
    const auto json = whole.value("vision_config", whole);
    requireSetting(folder, json, "hidden_act", "quick_gelu");
    auto stack = stackOf(json, 1e-5);
    --stack.layers;  // as in M3AE
    return {.stack = stack, .imageSize = imageSize, .patchSize = json.value("patch_size", 32)};
  });
}

ImageEncoderConfig resNetInput(int imageSize) {
  return {.kind = ImageEncoderKind::ResNet,
          .imageSize = imageSize,
          .framing = Framing::Squash,
          .mean = imageNetMean,
          .deviation = imageNetDeviation};
}

ResNetConfig describeResNet(const Path& weights) {
  const auto tensors = readTensors(weights);
  try {
    return measureResNet(fromPublishedResNet(tensors));
  } catch (const Error& error) {
    throw Error("{} holds no ResNet, which MMBERT's image encoder must be: {}.", weights.string(),
                error.what());
  }
}

TextEncoderConfig describeTextEncoder(const Path& folder, int maxTokens) {
  auto config = readJson(folder / "config.json", [&](const Json& json) -> TextEncoderConfig {
    const auto type = json.at("model_type").get<std::string>();
    if (type != "bert" && type != "roberta") {
      throw Error("{} holds a {} model; the text encoder must be BERT or RoBERTa.", folder.string(), type);
    }
    requireSetting(folder, json, "hidden_act", "gelu");
    requireSetting(folder, json, "position_embedding_type", "absolute");
    return {.kind = type == "bert" ? TextEncoderKind::Bert : TextEncoderKind::Roberta,
            .stack = stackOf(json, 1e-12),
            .vocabulary = json.at("vocab_size").get<int>(),
            .positions = json.value("max_position_embeddings", 512) - (type == "bert" ? 0 : 2),
            .maxTokens = maxTokens,
            .lowerCase = type == "bert"};
  });
  if (const auto file = folder / "tokenizer_config.json"; config.lowerCase && std::filesystem::exists(file)) {
    config.lowerCase = readJson(file, [](const Json& json) { return json.value("do_lower_case", true); });
  }
  return config;
}

Path publishedWeightsIn(const Path& folder) {
  for (const auto* name : {"model.safetensors", "pytorch_model.bin"}) {
    if (std::filesystem::exists(folder / name)) return folder / name;
  }
  throw Error("{} has neither model.safetensors nor pytorch_model.bin.", folder.string());
}

}  // namespace radask
