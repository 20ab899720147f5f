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

}  // namespace

void M3aeConfig::check() const {
  checkStack("imageEncoder.stack", imageEncoder.stack);
  checkStack("textEncoder.stack", textEncoder.stack);
  checkStack("fusion", fusion);
  requireRange("imageEncoder.imageSize", imageEncoder.imageSize, 1, 2048);
  requireRange("imageEncoder.patchSize", imageEncoder.patchSize, 1, imageEncoder.imageSize);
  requireMultiple("imageEncoder.imageSize", imageEncoder.imageSize, imageEncoder.patchSize);
  requireRange("patchPooling", patchPooling, 1, imageEncoder.gridSide());
  requireMultiple("imageEncoder.imageSize", imageEncoder.imageSize, imageEncoder.patchSize * patchPooling);
  requireRange("textEncoder.maxTokens", textEncoder.maxTokens, 3, textEncoder.positions);
}

}  // namespace radask
