#include "inference/weights/checkpoint_import.h"

#include "inference/error.h"
#include "inference/text/tokenizer.h"
#include "inference/weights/mmbert_import.h"
#include "inference/weights/model_weights.h"
#include "inference/weights/published_names.h"
#include "inference/weights/safetensors.h"
#include "inference/weights/torch_file.h"

namespace radask {
namespace {

ModelConfig measureM3ae(TensorMap& tensors, const std::map<std::string, double>& settings) {
  const auto setting = [&](const std::string& name, int otherwise) {
    const auto found = settings.find(name);
    return found == settings.end() ? otherwise : static_cast<int>(std::clamp(found->second, 0.0, 1e6));
  };
  const auto sideOf = [](std::int64_t area) { return static_cast<int>(std::lround(std::sqrt(area))); };
  const int patchSize = sideOf(requireTensor(tensors, "image_encoder.patches.weight", 2).size(1) / 3);
  const std::string answerWeight = "heads.answer.output.weight";
  ModelConfig config{
      .imageEncoder = {.stack = measureStack(tensors, "image_encoder", 1e-5, 0),
                       .imageSize = patchSize * sideOf(rowsOf(tensors, "image_encoder.positions") - 1),
                       .patchSize = patchSize,
                       .framing = Framing::CentreCrop},
      .textEncoder = {.stack = measureStack(tensors, "text_encoder", 1e-5, 0.1),
                      .vocabulary = rowsOf(tensors, "text_encoder.words"),
                      .positions = rowsOf(tensors, "text_encoder.positions"),
                      .maxTokens = setting("max_text_len", 32)},
      .fusion = measureStack(tensors, "fusion.text", 1e-12, 0.1),
      .answers = tensors.contains(answerWeight) ? rowsOf(tensors, answerWeight) : 0,
      .scoring = Scoring::Sigmoid,
      .hasMatchHead = tensors.contains("heads.match.weight")};
  config.fusion.heads = setting("num_heads", config.fusion.heads);
  return config;
}

std::vector<KnownAnswer> readAnswers(const PublishedCheckpoint& checkpoint, int expected) {
  if (checkpoint.answersFile.empty()) {
    if (expected == 0) return {};
    throw Error("{} scores {} answers. List them, one a line, in a file given with --answers.",
                checkpoint.file.string(), expected);
  }
  auto lines = readLines(checkpoint.answersFile);
  while (std::ssize(lines) > expected && lines.back().empty()) lines.pop_back();
  if (std::ssize(lines) != expected) {
    throw Error("{} lists {} answers, but {} scores {}.", checkpoint.answersFile.string(), lines.size(),
                checkpoint.file.string(), expected);
  }
  std::vector<KnownAnswer> answers;
  answers.reserve(lines.size());
  for (auto& line : lines) answers.push_back({std::move(line)});
  return answers;
}

}  // namespace

void importCheckpoint(const PublishedCheckpoint& checkpoint, const Path& target) {
  auto file = checkpoint.file.extension() == ".safetensors" ? TorchFile{readSafetensors(checkpoint.file)}
                                                            : readTorchFile(checkpoint.file);
  const bool isMmbert = isMmbertCheckpoint(file.tensors);
  ModelFolder model{.tokenizerFolder = checkpoint.tokenizerFolder};
  TensorMap tensors;
  try {
    tensors = isMmbert ? file.tensors : fromM3aeCheckpoint(file.tensors);
    model.config = isMmbert ? convertMmbert(tensors) : measureM3ae(tensors, file.settings);
    model.config.check();
    Parameters parameters(tensors, {});
    Network::build(model.config, parameters);
  } catch (const Error& error) {
    throw Error("{} is not a whole {} checkpoint: {}", checkpoint.file.string(), isMmbert ? "MMBERT" : "M3AE",
                error.what());
  }
  model.answers = readAnswers(checkpoint, model.config.answers);
  Tokenizer::load(model.tokenizerFolder, model.config.textEncoder);
  writeModel(target, model, tensors);

  // Answering does not use these, but the conversion must lose nothing that was learned.
  TensorMap otherHeads;
  for (const auto* head : {"cls_head.", "irtr_head.", "mim_head.", "mlm_head."}) {
    otherHeads.merge(takeWithPrefix(file.tensors, head));
  }
  if (!otherHeads.empty()) writeSafetensors(target / ModelFolder::otherHeadsFile, otherHeads);
}

}  // namespace radask
