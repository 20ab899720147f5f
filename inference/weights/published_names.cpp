#include "inference/weights/published_names.h"

#include <ATen/ops/upsample_bicubic2d.h>

#include "inference/error.h"
#include "inference/models/image_encoder.h"
#include "inference/weights/resnet_names.h"

namespace radask {
namespace {

const Renames bertLayer{{"attention.self", "attention"},
                        {"attention.output.dense", "attention.output"},
                        {"attention.output.LayerNorm", "attention_norm"},
                        {"crossattention", "cross_attention"},
                        {"intermediate.dense", "feed_forward.expand"},
                        {"output.dense", "feed_forward.contract"},
                        {"output.LayerNorm", "feed_forward_norm"},
                        {"gamma", "weight"},
                        {"beta", "bias"}};

TensorMap fromBert(const TensorMap& tensors, TextEncoderKind kind) {
  auto ours = translate(tensors, "text_encoder.",
                        {{"embeddings.word_embeddings.weight", "words"},
                         {"embeddings.position_embeddings.weight", "positions"},
                         {"embeddings.token_type_embeddings.weight", "segment"},
                         {"embeddings.LayerNorm", "input_norm"},
                         {"encoder.layer", "layers"}},
                        bertLayer);
  auto& segments = requireTensor(ours, "text_encoder.segment", 2);
  if (kind == TextEncoderKind::Mmbert) {
    ours["text_encoder.second_segment"] = segments[-1];
    takeWithPrefix(ours, "text_encoder.layers.");
  }
  segments = segments[0];
  // RoBERTa counts positions from 2.
  auto& positions = requireTensor(ours, "text_encoder.positions", 2);
  if (kind == TextEncoderKind::Roberta) positions = positions.slice(0, 2);
  return ours;
}

/// The patch convolution becomes a matrix, and the tables lose their batch dimension.
TensorMap withFlatEmbeddings(TensorMap ours) {
  auto& patches = requireTensor(ours, "image_encoder.patches.weight", 4);
  patches = patches.flatten(1);
  for (const auto* name : {"image_encoder.class_token", "image_encoder.positions"}) {
    if (ours.contains(name)) ours[name] = ours[name].squeeze();
  }
  return ours;
}

TensorMap fromDinov2(const TensorMap& tensors, int layers) {
  auto ours = translate(tensors, "image_encoder.",
                        {{"embeddings.cls_token", "class_token"},
                         {"embeddings.position_embeddings", "positions"},
                         {"embeddings.patch_embeddings.projection", "patches"},
                         {"encoder.layer", "layers"},
                         {"layernorm", "output_norm"}},
                        {{"attention.attention", "attention"},
                         {"output.dense", "output"},
                         {"norm1", "attention_norm"},
                         {"norm2", "feed_forward_norm"},
                         {"mlp.fc1", "feed_forward.expand"},
                         {"mlp.fc2", "feed_forward.contract"},
                         {"layer_scale1.lambda1", "attention.output.scale"},
                         {"layer_scale2.lambda1", "feed_forward.contract.scale"}});
  // LayerScale folds into the product before it, which makes the layer the same as CLIP's.
  for (int layer = 0; layer < layers; ++layer) {
    for (const auto* product : {"attention.output", "feed_forward.contract"}) {
      const auto name = fmt::format("image_encoder.layers.{}.{}.", layer, product);
      const auto scale = requireTensor(ours, name + "scale", 1).to(at::kFloat);
      ours[name + "weight"] = requireTensor(ours, name + "weight", 2).mul(scale.unsqueeze(1));
      ours[name + "bias"] = requireTensor(ours, name + "bias", 1).mul(scale);
      ours.erase(name + "scale");
    }
  }
  return withFlatEmbeddings(std::move(ours));
}

TensorMap fromHuggingFaceClip(const TensorMap& tensors, int layers) {
  auto ours = translate(translate(tensors, "", {{"vision_model.", ""}, {"", ""}}), "image_encoder.",
                        {{"embeddings.class_embedding", "class_token"},
                         {"embeddings.position_embedding.weight", "positions"},
                         {"embeddings.patch_embedding", "patches"},
                         {"pre_layrnorm", "input_norm"},  // their spelling
                         {"encoder.layers", "layers"},
                         {"post_layernorm", "output_norm"}},
                        {{"self_attn", "attention"},
                         {"q_proj", "query"},
                         {"k_proj", "key"},
                         {"v_proj", "value"},
                         {"out_proj", "output"},
                         {"layer_norm1", "attention_norm"},
                         {"layer_norm2", "feed_forward_norm"},
                         {"mlp.fc1", "feed_forward.expand"},
                         {"mlp.fc2", "feed_forward.contract"}});
  takeWithPrefix(ours, fmt::format("image_encoder.layers.{}.", layers));  // M3AE drops CLIP's last layer
  return withFlatEmbeddings(std::move(ours));
}

const Renames clipLayer{{"attn", "attention"},
                        {"out_proj", "output"},
                        {"ln_1", "attention_norm"},
                        {"ln_2", "feed_forward_norm"},
                        {"mlp.c_fc", "feed_forward.expand"},
                        {"mlp.c_proj", "feed_forward.contract"}};

TensorMap withSplitProjections(const TensorMap& stacked) {
  TensorMap ours;
  for (const auto& [name, tensor] : stacked) {
    if (!name.contains("in_proj_")) {
      ours[name] = tensor;
      continue;
    }
    const auto thirds = tensor.tensor_split(3);
    ours[replaceEach(name, {{"in_proj_", "query."}})] = thirds[0];
    ours[replaceEach(name, {{"in_proj_", "key."}})] = thirds[1];
    ours[replaceEach(name, {{"in_proj_", "value."}})] = thirds[2];
  }
  return ours;
}

TensorMap fromOpenAiClip(const TensorMap& tensors) {
  const auto renamed = translate(tensors, "image_encoder.",
                                 {{"class_embedding", "class_token"},
                                  {"positional_embedding", "positions"},
                                  {"conv1", "patches"},
                                  {"ln_pre", "input_norm"},
                                  {"transformer.resblocks", "layers"},
                                  {"ln_post", "output_norm"}},
                                 clipLayer);
  return withFlatEmbeddings(withSplitProjections(renamed));
}

}  // namespace

TensorMap fromHuggingFace(const TensorMap& tensors, const ImageEncoderConfig& config) {
  if (config.kind == ImageEncoderKind::ResNet) return fromPublishedResNet(tensors);
  return config.kind == ImageEncoderKind::Clip ? fromHuggingFaceClip(tensors, config.stack.layers)
                                               : fromDinov2(tensors, config.stack.layers);
}

TensorMap fromHuggingFace(const TensorMap& tensors, const TextEncoderConfig& config) {
  // A model saved with a task head has its encoder under a prefix.
  return fromBert(translate(tensors, "", {{"bert.", ""}, {"roberta.", ""}, {"", ""}}), config.kind);
}

TensorMap fromM3aeCheckpoint(const TensorMap& tensors) {
  auto ours = translate(tensors, "",
                        {{"multi_modal_language_proj", "fusion.text.projection"},
                         {"multi_modal_language_layers", "fusion.text.layers"},
                         {"multi_modal_language_pooler.dense", "fusion.text.pooler"},
                         {"multi_modal_vision_proj", "fusion.image.projection"},
                         {"multi_modal_vision_layers", "fusion.image.layers"},
                         {"multi_modal_vision_pooler.dense", "fusion.image.pooler"},
                         {"modality_type_embeddings.weight", "fusion.modalities"},
                         {"vqa_head.0", "heads.answer.hidden"},
                         {"vqa_head.1", "heads.answer.norm"},
                         {"vqa_head.3", "heads.answer.output"},
                         {"itm_head.fc", "heads.match"}},
                        bertLayer);
  const auto modalities = requireTensor(ours, "fusion.modalities", 2);
  ours["fusion.text.modality"] = modalities[0];
  ours["fusion.image.modality"] = modalities[-1];
  ours.erase("fusion.modalities");
  ours.merge(fromOpenAiClip(translate(tensors, "", {{"vision_encoder.visual.", ""}})));
  ours.merge(fromBert(translate(tensors, "", {{"language_encoder.", ""}}), TextEncoderKind::Roberta));
  return ours;
}

TensorMap pretrainingHeadsOf(const TensorMap& tensors) {
  auto ours = translate(tensors, "pretraining.",
                        {{"mlm_head.transform.dense", "words.hidden"},
                         {"mlm_head.transform.LayerNorm", "words.norm"},
                         {"mlm_head.decoder", "words.output"},
                         {"mlm_head.bias", "words.output.bias"},
                         {"mim_head.decoder_embed", "patches.input"},
                         {"mim_head.mask_token", "patches.mask_token"},
                         {"mim_head.decoder.resblocks", "patches.layers"},
                         {"mim_head.decoder_norm", "patches.norm"},
                         {"mim_head.decoder_pred", "patches.output"}},
                        clipLayer);
  for (auto& [name, tensor] : ours) tensor = tensor.squeeze();
  return withSplitProjections(ours);
}

StackConfig measureStack(TensorMap& tensors, const std::string& name, double normEpsilon, double dropout) {
  StackConfig stack{.width = rowsOf(tensors, name + ".layers.0.attention.query.weight"),
                    .innerWidth = rowsOf(tensors, name + ".layers.0.feed_forward.expand.weight"),
                    .normEpsilon = normEpsilon,
                    .dropout = dropout,
                    .attentionDropout = dropout};
  stack.heads = std::max(1, stack.width / publishedHeadWidth);
  while (tensors.contains(fmt::format("{}.layers.{}.attention.query.weight", name, stack.layers)))
    ++stack.layers;
  return stack;
}

at::Tensor resizePositions(const at::Tensor& positions, int side) {
  const auto table = positions.to(at::kFloat).unsqueeze(0);
  return withPatchGrid(table,
                       at::upsample_bicubic2d(patchGrid(table), {side, side}, /*align_corners=*/false))[0];
}

}  // namespace radask
