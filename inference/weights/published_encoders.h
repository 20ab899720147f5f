#pragma once

#include "inference/files.h"
#include "inference/models/config.h"

namespace radask {

/// From the config.json of a CLIP or DINOv2 folder as Hugging Face publishes it.
ImageEncoderConfig describeImageEncoder(const Path& folder, int imageSize);
/// From the config.json of a RoBERTa or BERT folder, and BERT's tokenizer_config.json.
TextEncoderConfig describeTextEncoder(const Path& folder, int maxTokens);
/// The weight file in such a folder.
Path publishedWeightsIn(const Path& folder);

}  // namespace radask
