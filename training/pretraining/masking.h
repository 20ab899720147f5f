#pragma once

#include <set>

#include <ATen/core/Tensor.h>

#include "inference/text/tokenizer.h"

// The random choices of pre-training, all drawn from libtorch's generator.

namespace radask {

inline constexpr std::int64_t notMasked = -100;

struct MaskedText {
  TokenIds ids;
  TokenIds labels;  // the true id where one is to be guessed, else notMasked
};

/// M3AE's masking. `share` of the config's maxTokens places are drawn, and those that hold a word's token
/// count: 80% of them become the mask, 10% a random token, and 10% stay.
MaskedText maskAtRandom(const std::string& text, const Tokenizer& tokenizer, const TextEncoderConfig& config,
                        double share);

/// MMBERT's masking: each piece of a keyword becomes the mask with the probability `share`.
MaskedText maskKeywords(const std::string& text, const Tokenizer& tokenizer,
                        const std::set<std::string>& keywords, double share);

/// The patches that are not among the masked `share`, in random order: [pictures, kept].
at::Tensor drawKeptPatches(std::int64_t pictures, std::int64_t patches, double share);

}  // namespace radask
