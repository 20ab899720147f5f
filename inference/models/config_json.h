#pragma once

#include <nlohmann/json.hpp>

#include "inference/models/config.h"

namespace radask {

NLOHMANN_JSON_SERIALIZE_ENUM(ImageEncoderKind, {{ImageEncoderKind::Clip, "clip"},
                                                {ImageEncoderKind::Dinov2, "dinov2"},
                                                {ImageEncoderKind::ResNet, "resnet"}})
NLOHMANN_JSON_SERIALIZE_ENUM(TextEncoderKind, {{TextEncoderKind::Roberta, "roberta"},
                                               {TextEncoderKind::Bert, "bert"},
                                               {TextEncoderKind::Mmbert, "mmbert"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Framing, {{Framing::Whole, "whole"},
                                       {Framing::CentreCrop, "centreCrop"},
                                       {Framing::Squash, "squash"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Purpose, {{Purpose::Answering, "answering"},
                                       {Purpose::Classifying, "classifying"},
                                       {Purpose::Labelling, "labelling"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Scoring, {{Scoring::Softmax, "softmax"}, {Scoring::Sigmoid, "sigmoid"}})

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StackConfig, layers, width, heads, innerWidth, normEpsilon, dropout,
                                   attentionDropout)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ImageEncoderConfig, kind, stack, imageSize, patchSize, framing, mean,
                                   deviation)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TextEncoderConfig, kind, stack, vocabulary, positions, maxTokens,
                                   lowerCase, dropsFinalPunctuation)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ResNetConfig, stemWidth, blocks, widths, hasBottlenecks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MmbertConfig, resNet, tapSide, poolsAllLayers, categories, separateResNets)

inline void to_json(nlohmann::json& json, const ModelConfig& config) {
  json = {
      {"imageEncoder", config.imageEncoder}, {"textEncoder", config.textEncoder}, {"fusion", config.fusion},
      {"patchPooling", config.patchPooling}, {"answers", config.answers},         {"scoring", config.scoring},
      {"hasMatchHead", config.hasMatchHead}, {"purpose", config.purpose}};
  if (config.mmbert) json["mmbert"] = *config.mmbert;
}

inline void from_json(const nlohmann::json& json, ModelConfig& config) {
  config = {json.at("imageEncoder"), json.at("textEncoder"),
            json.at("fusion"),       json.at("patchPooling"),
            json.at("answers"),      json.at("scoring"),
            json.at("hasMatchHead"), json.value("purpose", Purpose::Answering)};
  if (json.contains("mmbert")) config.mmbert = json["mmbert"].get<MmbertConfig>();
}

}  // namespace radask
