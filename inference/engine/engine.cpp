#include "inference/engine/engine.h"

#include <algorithm>
#include <list>

#include <ATen/ops/tensor.h>

#include "inference/engine/pixels.h"
#include "inference/engine/resize.h"
#include "inference/error.h"
#include "inference/explain/grad_cam.h"
#include "inference/retrieval/retriever.h"
#include "inference/text/tokenizer.h"
#include "inference/weights/model_weights.h"

namespace radask {
namespace {

constexpr std::size_t cachedPictures = 32;  // at most 170 MB, at base size in fp32

std::vector<float> toVector(const at::Tensor& tensor) {
  const auto plain = tensor.cpu().contiguous();
  return {plain.const_data_ptr<float>(), plain.const_data_ptr<float>() + plain.numel()};
}

}  // namespace

struct Engine::State {
  struct CachedPicture {
    std::tuple<int, int, std::size_t> key;
    PictureRegion region;
    EncodedImage image;
  };

  State(ModelFolder source, const Runtime& runtime)
      : folder(std::move(source)),
        backend(Backend::choose(runtime)),
        tokenizer(Tokenizer::load(folder.tokenizerFolder, folder.config.textEncoder)),
        model(loadModel(folder, backend)) {}

  const CachedPicture& encoded(const Picture& picture) {
    const std::string_view bytes(reinterpret_cast<const char*>(picture.pixels.data()), picture.pixels.size());
    const std::tuple key(picture.width, picture.height, std::hash<std::string_view>()(bytes));
    if (const auto found = std::ranges::find(recent, key, &CachedPicture::key); found != recent.end()) {
      recent.splice(recent.begin(), recent, found);
      return recent.front();
    }
    const auto& config = model.config.imageEncoder;
    const auto square = toSquare(picture, config.imageSize, config.framing);
    recent.push_front(
        {key, square.region, model.encodeImage(normalise(toIntensities(toTensor(square.picture)), config))});
    if (recent.size() > cachedPictures) recent.pop_back();
    return recent.front();
  }

  ModelFolder folder;
  Backend backend;
  std::unique_ptr<Tokenizer> tokenizer;
  M3ae model;
  std::list<CachedPicture> recent;  // the latest first
  std::optional<Retriever> retriever;
};

Engine::Engine(const ModelFolder& folder, const Runtime& runtime)
    : state_(std::make_unique<State>(folder, runtime)) {}

Engine::~Engine() = default;

void Engine::prepare(const Picture& picture) { state_->encoded(picture); }

Prediction Engine::answer(const Picture& picture, std::string_view question) {
  const auto& model = state_->model;
  auto [ids, truncated] = (*state_->tokenizer)(question);
  const auto logits =
      model.answerLogits(model.meet(state_->encoded(picture).image, at::tensor(ids).unsqueeze(0)));
  if (!logits.isfinite().all().item<bool>()) {
    throw Error("The model in {} gave no valid numbers: its weights are damaged, or need --precision fp32.",
                state_->folder.path.string());
  }
  ids.resize(model.config.textEncoder.maxTokens, state_->tokenizer->paddingId());
  return {std::move(ids), truncated, toVector(logits),
          toVector(model.config.scoring == Scoring::Softmax ? logits.softmax(-1) : logits.sigmoid())};
}

HeatMap Engine::explain(const Picture& picture, std::string_view question, int answerIndex, int layer) {
  const auto& cached = state_->encoded(picture);
  const auto ids = at::tensor((*state_->tokenizer)(question).ids).unsqueeze(0);
  const auto map = gradCam(state_->model, cached.image, ids, answerIndex, layer);
  return {static_cast<int>(map.size(0)), toVector(map), cached.region};
}

Runtime Engine::runtime() const { return state_->backend.describe(); }

Retriever& Engine::retriever() {
  if (!state_->retriever) state_->retriever.emplace(*this, state_->folder);
  return *state_->retriever;
}

const M3ae& Engine::model() const { return state_->model; }

const EncodedImage& Engine::encoded(const Picture& picture) { return state_->encoded(picture).image; }

}  // namespace radask
