#include "inference/retrieval/retriever.h"

#include "inference/engine/engine.h"
#include "inference/engine/outputs.h"
#include "inference/engine/pixels.h"
#include "inference/engine/resize.h"
#include "inference/json_file.h"
#include "inference/retrieval/recall_pool.h"
#include "inference/weights/safetensors.h"

namespace radask {
namespace {

std::optional<SearchHeads> loadHeads(const ModelFolder& folder, const Backend& backend) {
  if (folder.searchHeads.empty()) return {};
  Parameters parameters(readSafetensors(folder.searchHeads), backend);
  try {
    SearchHeads heads(parameters, folder.config);
    parameters.requireAllClaimed();
    return heads;
  } catch (const Error& error) {
    throw Error("{} is damaged: {}.", folder.searchHeads.string(), error.what());
  }
}

/// The head of a checkpoint that M3AE's authors fine-tuned for retrieval.
std::optional<Linear> loadPublishedRank(const ModelFolder& folder, const Backend& backend) {
  const auto file = folder.path / ModelFolder::otherHeadsFile;
  if (!std::filesystem::exists(file)) return {};
  Parameters parameters(readSafetensors(file), backend);
  if (!parameters.tensors().contains("irtr_head.weight")) return {};
  return Linear(Scope(parameters).inFullPrecision() / "irtr_head", 2L * folder.config.fusion.width, 1);
}

bool rerankingHelped(const ModelFolder& folder) {
  const auto file = folder.path / Retriever::findingsFile;
  return std::filesystem::exists(file) &&
         readJson(file, [](const Json& findings) { return findings.at("reranks").get<bool>(); });
}

}  // namespace

struct Retriever::State {
  State(Engine& shared, const ModelFolder& folder)
      : engine(shared),
        path(folder.path),
        backend(Backend::choose(engine.runtime())),
        model(engine.model(), backend, loadHeads(folder, backend), loadPublishedRank(folder, backend)),
        tokenizer(Tokenizer::load(folder.tokenizerFolder,
                                  model.embedsText() ? SearchHeads::forCaptions(folder.config.textEncoder)
                                                     : folder.config.textEncoder)),
        reranks(model.matches() && (!model.embedsText() || rerankingHelped(folder))) {}

  [[nodiscard]] at::Tensor encode(const Picture& picture) const {
    const auto& config = engine.model().config.imageEncoder;
    const auto square = toSquare(picture, config.imageSize, config.framing).picture;
    const auto pixels = normalise(toIntensities(toTensor(square)), config);
    return engine.model().pictureTokens(pixels)[0];
  }

  [[nodiscard]] at::Tensor encodeQuery(const Picture& picture) const {
    return engine.model().poolPatches(engine.encoded(picture).tokens)[0];
  }

  [[nodiscard]] EncodedText encode(std::string_view text) const {
    return model.encode((*tokenizer)(text).ids);
  }

  [[nodiscard]] std::vector<float> checked(const at::Tensor& values) const {
    requireFinite(values, path);
    return toVector(values);
  }

  [[nodiscard]] float match(const at::Tensor& picture, const EncodedText& text) const {
    return checked(model.match({&picture, 1}, {&text, 1})).front();
  }

  Engine& engine;
  Path path;
  Backend backend;
  SearchModel model;
  std::unique_ptr<Tokenizer> tokenizer;
  bool reranks;
  std::pair<std::string, EncodedText> lastQuery;
};

Retriever::Retriever(Engine& engine, const ModelFolder& folder)
    : state_(std::make_unique<State>(engine, folder)) {}

Retriever::~Retriever() = default;

bool Retriever::embedsText() const { return state_->model.embedsText(); }
bool Retriever::matches() const { return state_->model.matches(); }
bool Retriever::reranksByDefault() const { return state_->reranks; }

Embedding Retriever::embedQuery(const Picture& picture) {
  return state_->checked(state_->model.embed(state_->encodeQuery(picture), PictureRole::Query));
}

Embedding Retriever::embed(const Picture& picture) const {
  return state_->checked(state_->model.embed(state_->encode(picture)));
}

Embedding Retriever::embed(std::string_view text) const {
  return state_->checked(state_->model.embed(state_->encode(text)));
}

float Retriever::match(const Picture& candidate, std::string_view query) {
  auto& [text, encoded] = state_->lastQuery;
  if (text != query || !encoded.tokens.defined())
    state_->lastQuery = {std::string(query), state_->encode(query)};
  return state_->match(state_->encode(candidate), encoded);
}

float Retriever::matchQuery(const Picture& query, std::string_view candidate) {
  return state_->match(state_->encodeQuery(query), state_->encode(candidate));
}

StageRecalls Retriever::recall(std::span<const CaptionPair> pairs, const std::function<Picture(int)>& load,
                               const RecallPlan& plan) const {
  return RecallPool(
             state_->model, pairs, [&](int picture) { return state_->encode(load(picture)); },
             [&](std::string_view caption) { return state_->encode(caption); })
      .score(plan);
}

}  // namespace radask
