#include "inference/weights/mmbert_import.h"

#include <fmt/format.h>

#include "inference/weights/published_names.h"
#include "inference/weights/resnet_names.h"

namespace radask {
namespace {

TensorMap fusionAndHeadOf(const TensorMap& published) {
  auto ours = translate(published, "",
                        {{"transformer.trans.conv2", "fusion.taps.0"},
                         {"transformer.trans.conv3", "fusion.taps.1"},
                         {"transformer.trans.conv4", "fusion.taps.2"},
                         {"transformer.trans.conv5", "fusion.taps.3"},
                         {"transformer.trans.conv7", "fusion.taps.4"},
                         {"transformer.blocks.norm1", "fusion.norm"},
                         {"transformer.blocks.attention", "fusion.layers"},
                         {"transformer.blocks.feedforward", "fusion.layers"},
                         {"fc1", "fusion.pooler"},
                         {"classifier.0", "fusion.hidden"},
                         {"classifier.1", "fusion.hidden_norm"},
                         {"classifier.2", "heads.answer.output"}},
                        {{"proj_q", "attention.query"},
                         {"proj_k", "attention.key"},
                         {"proj_v", "attention.value"},
                         {"fc1", "feed_forward.expand"},
                         {"fc2", "feed_forward.contract"}});
  ours.merge(translate(published, "", {{"transformer.blocks.proj", "fusion.layers"}},
                       {{"weight", "attention.output.weight"}, {"bias", "attention.output.bias"}}));
  for (auto& [name, tensor] : ours) {
    if (tensor.dim() == 4) tensor = tensor.flatten(1);
  }
  return ours;
}

}  // namespace

bool isMmbertCheckpoint(const TensorMap& published) {
  return published.contains("transformer.blocks.norm1.weight");
}

ModelConfig convertMmbert(TensorMap& tensors) {
  TextEncoderConfig text{.kind = TextEncoderKind::Mmbert, .maxTokens = 28, .lowerCase = true};
  auto ours = fusionAndHeadOf(tensors);
  ours.merge(fromPublishedResNet(translate(tensors, "", {{"transformer.trans.model.", ""}})));
  ours.merge(fromHuggingFace(translate(tensors, "", {{"transformer.bert_embedding", "embeddings"}}), text));
  tensors = std::move(ours);

  const auto fusion = measureStack(tensors, "fusion", 1e-12, 0.3);
  text.stack = {.width = fusion.width, .normEpsilon = 1e-12, .dropout = 0.1};
  text.vocabulary = rowsOf(tensors, "text_encoder.words");
  text.positions = rowsOf(tensors, "text_encoder.positions");
  // After pre-training, the last layer scores words.
  const int outputs = rowsOf(tensors, "heads.answer.output.weight");
  if (outputs == text.vocabulary) takeWithPrefix(tensors, "heads.");
  return {.imageEncoder = {.kind = ImageEncoderKind::ResNet,
                           .imageSize = 224,
                           .framing = Framing::Squash,
                           .mean = {0.5F, 0.5F, 0.5F},
                           .deviation = {0.5F, 0.5F, 0.5F}},
          .textEncoder = text,
          .fusion = fusion,
          .answers = outputs == text.vocabulary ? 0 : outputs,
          .mmbert = MmbertConfig{measureResNet(tensors)}};
}

}  // namespace radask
