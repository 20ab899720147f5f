#pragma once

#include "inference/files.h"
#include "inference/models/config.h"

namespace radask {

/// From the config.json of a CLIP or DINOv2 folder as Hugging Face publishes it.
ImageEncoderConfig describeImageEncoder(const Path& folder, int imageSize);
/// How ResNets that learned on ImageNet take a picture.
ImageEncoderConfig resNetInput(int imageSize);
/// From the weights of a ResNet as timm, torchvision or transformers publishes them.
ResNetConfig describeResNet(const Path& weights);
/// From the config.json of a RoBERTa or BERT folder, and BERT's tokenizer_config.json.
TextEncoderConfig describeTextEncoder(const Path& folder, int maxTokens);
/// The weight file in such a folder.
Path publishedWeightsIn(const Path& folder);

}  // namespace radask
