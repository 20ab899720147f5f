#include "inference/models/config.h"

#include "inference/error.h"

namespace radask {
namespace {

void requireMultiple(std::string_view field, int value, int step) {
  if (value % step != 0) throw Error("{} is {}, but must be a multiple of {}.", field, value, step);
}

void checkStack(const std::string& name, const StackConfig& stack) {
  requireRange(name + ".layers", stack.layers, 1, 128);
  requireRange(name + ".width", stack.width, 1, 8192);
  requireRange(name + ".heads", stack.heads, 1, stack.width);
  requireMultiple(name + ".width", stack.width, stack.heads);
  requireRange(name + ".innerWidth", stack.innerWidth, 1, 32768);
  requireRange(name + ".normEpsilon", stack.normEpsilon, 0, 1);
  requireRange(name + ".dropout", stack.dropout, 0, 0.9);
  requireRange(name + ".attentionDropout", stack.attentionDropout, 0, 0.9);
}

void checkM3ae(const ModelConfig& config) {
  const auto& image = config.imageEncoder;
  if (image.kind == ImageEncoderKind::ResNet || config.textEncoder.kind == TextEncoderKind::Mmbert)
    throw Error("M3AE takes CLIP or DINOv2, and BERT or RoBERTa.");
  checkStack("imageEncoder.stack", image.stack);
  checkStack("textEncoder.stack", config.textEncoder.stack);
  requireRange("imageEncoder.patchSize", image.patchSize, 1, image.imageSize);
  requireMultiple("imageEncoder.imageSize", image.imageSize, image.patchSize);
  requireRange("patchPooling", config.patchPooling, 1, image.gridSide());
  requireMultiple("imageEncoder.imageSize", image.imageSize, image.patchSize * config.patchPooling);
}

void checkMmbert(const ModelConfig& config, const MmbertConfig& own) {
  const auto& text = config.textEncoder;
  if (config.imageEncoder.kind != ImageEncoderKind::ResNet || text.kind != TextEncoderKind::Mmbert)
    throw Error("MMBERT takes a ResNet and BERT's embeddings.");
  requireRange("fusion.width", config.fusion.width, text.stack.width, text.stack.width);
  requireRange("textEncoder.stack.layers", text.stack.layers, 0, 0);
  requireRange("textEncoder.maxTokens", text.maxTokens, MmbertConfig::firstWord + 2, text.positions);
  requireRange("patchPooling", config.patchPooling, 1, 1);
  requireRange("mmbert.tapSide", own.tapSide, 0, 32);
  requireRange("the number of mmbert.categories", own.experts(), 1, 16);
  for (const int blocks : own.resNet.blocks) requireRange("mmbert.resNet.blocks", blocks, 1, 128);
}

}  // namespace

int ModelConfig::pooledWidth() const {
  if (purpose == Purpose::Labelling) return 2 * (mmbert ? fusion.width : imageEncoder.stack.width);
  return fusion.width * (mmbert ? mmbert->experts() : 2);
}

void ModelConfig::check() const {
  checkStack("fusion", fusion);
  requireRange("imageEncoder.imageSize", imageEncoder.imageSize, 1, 2048);
  requireRange("textEncoder.maxTokens", textEncoder.maxTokens, 3, textEncoder.positions);
  if (mmbert) return checkMmbert(*this, *mmbert);
  checkM3ae(*this);
}

}  // namespace radask
