#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace radask {

/// The sizes of a stack of transformer layers.
struct StackConfig {
  int layers = 0;
  int width = 0;
  int heads = 0;
  int innerWidth = 0;
  double normEpsilon = 1e-5;
  double dropout = 0;
  double attentionDropout = 0;
};

enum class ImageEncoderKind { Clip, Dinov2, ResNet };

/// How a picture becomes a square.
enum class Framing { Whole, CentreCrop, Squash };

struct ImageEncoderConfig {
  ImageEncoderKind kind = ImageEncoderKind::Clip;
  StackConfig stack;  // a ResNet has neither this nor patches; see MmbertConfig
  int imageSize = 0;
  int patchSize = 0;
  Framing framing = Framing::Whole;
  std::array<float, 3> mean{0.48145466F, 0.4578275F, 0.40821073F};  // CLIP's
  std::array<float, 3> deviation{0.26862954F, 0.26130258F, 0.27577711F};

  [[nodiscard]] int gridSide() const { return imageSize / patchSize; }
};

enum class TextEncoderKind {
  Roberta,
  Bert,
  Mmbert  // BERT's embeddings alone, of a text that begins with slots for the picture
};

struct TextEncoderConfig {
  TextEncoderKind kind = TextEncoderKind::Roberta;
  StackConfig stack;
  int vocabulary = 0;
  int positions = 0;
  int maxTokens = 32;
  bool lowerCase = false;
  bool dropsFinalPunctuation = false;
};

/// How logits become confidences, and so which loss trains them.
enum class Scoring { Softmax, Sigmoid };

struct ResNetConfig {
  static constexpr int stages = 4;
  static constexpr int taps = stages + 1;  // from the last stage back to the stem

  int stemWidth = 0;
  std::array<int, stages> blocks{};
  std::array<int, stages> widths{};
  bool hasBottlenecks = true;

  [[nodiscard]] int tapWidth(int tap) const { return tap == stages ? stemWidth : widths[stages - 1 - tap]; }
};

struct MmbertConfig {
  /// After [CLS], a slot for each tap, and [SEP].
  static constexpr int firstWord = ResNetConfig::taps + 2;

  ResNetConfig resNet;
  int tapSide = 0;  // above 0: each tap is averaged down to this many cells a side before it is projected
  bool poolsAllLayers = false;
  std::vector<std::string> categories;  // of the Exclusive variant's experts; empty: the General one
  bool separateResNets = false;         // one for each expert

  [[nodiscard]] int experts() const { return categories.empty() ? 1 : static_cast<int>(categories.size()); }
};

enum class Purpose {
  Answering,
  Classifying,  // a picture with a text that is no question
  Labelling     // a picture alone
};

struct ModelConfig {
  ImageEncoderConfig imageEncoder;
  TextEncoderConfig textEncoder;
  StackConfig fusion;
  int patchPooling = 1;  // squares of this many patches a side are averaged before the fusion
  int answers = 0;
  Scoring scoring = Scoring::Softmax;
  bool hasMatchHead = false;
  Purpose purpose = Purpose::Answering;
  std::optional<MmbertConfig> mmbert;  // none: M3AE

  [[nodiscard]] const char* architecture() const { return mmbert ? "mmbert" : "m3ae"; }
  /// Of the feature that the answer head reads.
  [[nodiscard]] int pooledWidth() const;
  /// Whether the image encoder's output is small enough to keep for every picture of a training set.
  [[nodiscard]] bool hasSmallFeatures() const {
    return !mmbert || (mmbert->tapSide > 0 && !mmbert->separateResNets);
  }

  /// Throws, naming the first field that no model can have.
  void check() const;
};

}  // namespace radask
