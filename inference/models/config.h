#pragma once

#include <array>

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

enum class ImageEncoderKind { Clip, Dinov2 };

/// How a picture becomes a square.
enum class Framing { Whole, CentreCrop };

struct ImageEncoderConfig {
  ImageEncoderKind kind = ImageEncoderKind::Clip;
  StackConfig stack;
  int imageSize = 0;
  int patchSize = 0;
  Framing framing = Framing::Whole;
  std::array<float, 3> mean{0.48145466F, 0.4578275F, 0.40821073F};  // CLIP's
  std::array<float, 3> deviation{0.26862954F, 0.26130258F, 0.27577711F};

  [[nodiscard]] int gridSide() const { return imageSize / patchSize; }
};

enum class TextEncoderKind { Roberta, Bert };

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

struct M3aeConfig {
  ImageEncoderConfig imageEncoder;
  TextEncoderConfig textEncoder;
  StackConfig fusion;
  int patchPooling = 1;  // squares of this many patches a side are averaged before the fusion
  int answers = 0;
  Scoring scoring = Scoring::Softmax;
  bool hasMatchHead = false;

  /// Throws, naming the first field that no model can have.
  void check() const;
};

}  // namespace radask
