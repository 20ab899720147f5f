#pragma once

#include <nlohmann/json.hpp>

#include "inference/models/config.h"

namespace radask {

NLOHMANN_JSON_SERIALIZE_ENUM(ImageEncoderKind,
                             {{ImageEncoderKind::Clip, "clip"}, {ImageEncoderKind::Dinov2, "dinov2"}})
NLOHMANN_JSON_SERIALIZE_ENUM(TextEncoderKind,
                             {{TextEncoderKind::Roberta, "roberta"}, {TextEncoderKind::Bert, "bert"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Framing, {{Framing::Whole, "whole"}, {Framing::CentreCrop, "centreCrop"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Scoring, {{Scoring::Softmax, "softmax"}, {Scoring::Sigmoid, "sigmoid"}})

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StackConfig, layers, width, heads, innerWidth, normEpsilon, dropout,
                                   attentionDropout)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ImageEncoderConfig, kind, stack, imageSize, patchSize, framing, mean,
                                   deviation)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TextEncoderConfig, kind, stack, vocabulary, positions, maxTokens,
                                   lowerCase, dropsFinalPunctuation)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(M3aeConfig, imageEncoder, textEncoder, fusion, patchPooling, answers,
                                   scoring, hasMatchHead)

}  // namespace radask
