#pragma once

#include <memory>
#include <string_view>

#include "inference/checks/doubt.h"
#include "inference/engine/picture.h"
#include "inference/engine/runtime.h"
#include "inference/explain/map_options.h"
#include "inference/weights/model_folder.h"

namespace radask {

struct EncodedImage;
class Network;
class Retriever;

struct Prediction {
  std::vector<std::int64_t> tokenIds;  // padded to the model's limit, as publishers list them
  bool truncated = false;              // the question was longer than that limit
  std::vector<float> logits;           // one for each of the model's answers
  std::vector<float> confidences;
  std::vector<int> fitting;   // the answers that the question's form allows; empty: all
  int best = 0;               // of those
  bool isCalibrated = false;  // the confidences are probabilities, and not mere scores
  bool hasUncountedFinding = false;
  std::optional<Doubt> doubt;
  std::string category;  // of the expert that answered, if the model has several
};

/// Whether a map can be believed.
struct MapCheck {
  bool isFlat = false;
  double confidence = 0;        // in the answer
  double confidenceHidden = 0;  // with the map's hottest fifth hidden
  bool hidingMatters = false;   // the answer then gives way to another, or loses half of its confidence
};

struct WordWeight {
  std::string word;
  double weight = 0;  // from 0 to 1, for the word that the answer would miss most
};

/// A loaded model, with the latest pictures' tokens cached. It belongs to the thread that made it.
/// Answers are named by their place in the model's list.
class Engine {
 public:
  Engine(const ModelFolder& folder, const Runtime& runtime);
  ~Engine();

  /// Does the part of answering that needs no question.
  void prepare(const Picture& picture);
  [[nodiscard]] Prediction answer(const Picture& picture, std::string_view question);

  [[nodiscard]] MapMethod usualMap() const;
  [[nodiscard]] HeatMap explain(const Picture& picture, std::string_view question, int answer,
                                MapOptions options = {});
  [[nodiscard]] MapCheck checkMap(const Picture& picture, std::string_view question, int answer,
                                  const HeatMap& map);
  /// Leaves each word out in turn.
  [[nodiscard]] std::vector<WordWeight> weighWords(const Picture& picture, std::string_view question,
                                                   int answer);
  /// The answers for a black picture, a grey one, and some from the model's memory if it has one.
  [[nodiscard]] std::vector<int> answersOnOtherPictures(std::string_view question);

  /// The device and precision in use.
  [[nodiscard]] Runtime runtime() const;
  /// Whether the GPU ran out of memory, so that the model has moved to the CPU for good.
  [[nodiscard]] bool hasLeftGpu() const { return hasLeftGpu_; }

  /// Searches with this model. Its weights are read on first use. It lasts until the next answer or map.
  [[nodiscard]] Retriever& retriever();
  [[nodiscard]] const Network& model() const;
  [[nodiscard]] const EncodedImage& encoded(const Picture& picture);

 private:
  struct State;

  /// Does `work`, and does it again on the CPU if the GPU runs out of memory.
  template <typename Work>
  auto withRoom(const Work& work);
  void leaveGpu(const ModelFolder& folder);

  std::unique_ptr<State> state_;
  bool hasLeftGpu_ = false;
};

}  // namespace radask
