#include <algorithm>

#include <ATen/ops/tensor.h>

#include "inference/engine/engine_state.h"
#include "inference/engine/outputs.h"
#include "inference/engine/pixels.h"
#include "inference/error.h"
#include "inference/weights/model_weights.h"

namespace radask {

Engine::State::State(ModelFolder source, const Runtime& runtime)
    : folder(std::move(source)),
      backend(Backend::choose(runtime)),
      tokenizer(Tokenizer::load(folder.tokenizerFolder, folder.config.textEncoder)),
      model(loadModel(folder, backend)),
      passes(*model, backend.device),
      judge(folder) {}

Square Engine::State::squareOf(const Picture& picture) const {
  return toSquare(picture, model->config.imageEncoder.imageSize, model->config.imageEncoder.framing);
}

at::Tensor Engine::State::pixelsOf(const Picture& square) const {
  return normalise(toIntensities(toTensor(square)), model->config.imageEncoder);
}

EncodedImage Engine::State::encodeSquare(const Picture& square) const {
  return passes.encode(pixelsOf(square));
}

const Engine::State::CachedPicture& Engine::State::encoded(const Picture& picture) {
  return cached(picture, std::bind_front(&Passes::encode, &passes));
}

const Engine::State::CachedPicture& Engine::State::cached(
    const Picture& picture, const std::function<EncodedImage(const at::Tensor&)>& encode) {
  constexpr std::size_t cachedPictures = 32;  // at most 190 MB, at base size in fp32
  const std::string_view bytes(reinterpret_cast<const char*>(picture.pixels.data()), picture.pixels.size());
  const std::tuple key(picture.width, picture.height, std::hash<std::string_view>()(bytes));
  if (const auto found = std::ranges::find(recent, key, &CachedPicture::key); found != recent.end()) {
    recent.splice(recent.begin(), recent, found);
    return recent.front();
  }
  auto square = squareOf(picture);
  auto image = encode(pixelsOf(square.picture));
  auto doubt = judge.doubtPicture(square, image.tokens);
  recent.push_front({key, std::move(square), std::move(image), std::move(doubt)});
  if (recent.size() > cachedPictures) recent.pop_back();
  return recent.front();
}

at::Tensor Engine::State::idsOf(std::string_view question) const {
  return at::tensor((*tokenizer)(question).ids).unsqueeze(0);
}

Prediction Engine::State::predict(const EncodedImage& image, std::string_view question) const {
  return predict(passes.answer(image, idsOf(question)), question);
}

Prediction Engine::State::predict(const Passes::Answered& answered, std::string_view question) const {
  auto [ids, truncated] = (*tokenizer)(question);
  const Tokens text{answered.text};
  const auto& logits = answered.logits;
  requireFinite(logits, folder.path);
  ids.resize(model->config.textEncoder.maxTokens, tokenizer->paddingId());

  const auto reading = judge.read(question);
  const auto fitting = onlyFitting(logits, reading.fitting);
  const int best = fitting.argmax().item<int>();
  auto ruling = judge.weighQuestion(question, reading, text.values, best);
  auto confidences = model->config.scoring == Scoring::Softmax ? logits.softmax(-1) : logits.sigmoid();
  if (ruling.temperature) confidences = fitting.div(*ruling.temperature).softmax(-1);
  const auto routes = model->routes(text);
  return {.tokenIds = std::move(ids),
          .truncated = truncated,
          .logits = toVector(logits),
          .confidences = toVector(confidences),
          .fitting = reading.fitting,
          .best = best,
          .isCalibrated = ruling.temperature.has_value(),
          .hasUncountedFinding = ruling.hasUncountedFinding,
          .doubt = std::move(ruling.doubt),
          .category = routes.defined() ? model->config.mmbert->categories[routes.item<int>()] : ""};
}

Engine::Engine(const ModelFolder& folder, const Runtime& runtime) {
  try {
    state_ = std::make_unique<State>(folder, runtime);
  } catch (const c10::Error& error) {
    if (!isOutOfGpuMemory(error)) throw;
    state_ = std::make_unique<State>(folder, onCpuInstead(runtime));
    hasLeftGpu_ = true;
  }
}

Engine::~Engine() = default;

void Engine::leaveGpu(const ModelFolder& folder) {
  state_ = std::make_unique<State>(folder, onCpuInstead(runtime()));
  hasLeftGpu_ = true;
}

void Engine::prepare(const Picture& picture) {
  withRoom([&] { state_->encoded(picture); });
}

Prediction Engine::answer(const Picture& picture, std::string_view question) {
  return withRoom([&] {
    std::optional<Passes::Answered> answered;
    const auto& cached = state_->cached(picture, [&](const at::Tensor& pixels) {
      return answered.emplace(state_->passes.encodeAndAnswer(pixels, state_->idsOf(question))).image;
    });
    auto prediction =
        answered ? state_->predict(*answered, question) : state_->predict(cached.image, question);
    if (cached.doubt) prediction.doubt = cached.doubt;
    return prediction;
  });
}

Runtime Engine::runtime() const { return state_->backend.describe(); }

Retriever& Engine::retriever() {
  if (!state_->retriever) state_->retriever.emplace(*this, state_->folder);
  return *state_->retriever;
}

const Network& Engine::model() const { return *state_->model; }

const EncodedImage& Engine::encoded(const Picture& picture) { return state_->encoded(picture).image; }

}  // namespace radask
