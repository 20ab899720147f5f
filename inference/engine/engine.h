#pragma once

#include <memory>
#include <string_view>

#include "inference/engine/picture.h"
#include "inference/engine/runtime.h"
#include "inference/weights/model_folder.h"

namespace radask {

struct EncodedImage;
struct M3ae;
class Retriever;

struct Prediction {
  std::vector<std::int64_t> tokenIds;  // padded to the model's limit, as publishers list them
  bool truncated = false;              // the question was longer than that limit
  std::vector<float> logits;           // one for each of the model's answers
  std::vector<float> confidences;
};

/// A loaded model, with the latest pictures' tokens cached. It belongs to the thread that made it.
class Engine {
 public:
  Engine(const ModelFolder& folder, const Runtime& runtime);
  ~Engine();

  /// Does the part of answering that needs no question.
  void prepare(const Picture& picture);
  [[nodiscard]] Prediction answer(const Picture& picture, std::string_view question);
  /// Grad-CAM for the answer at `answerIndex`, at the image encoder's output or before fusion round `layer`.
  [[nodiscard]] HeatMap explain(const Picture& picture, std::string_view question, int answerIndex,
                                int layer = 0);

  /// The device and precision in use.
  [[nodiscard]] Runtime runtime() const;

  /// Searches with this model. Its weights are read on first use.
  [[nodiscard]] Retriever& retriever();
  [[nodiscard]] const M3ae& model() const;
  [[nodiscard]] const EncodedImage& encoded(const Picture& picture);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace radask
