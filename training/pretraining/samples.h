#pragma once

#include <span>

#include "training/pretraining/masked_modelling.h"
#include "training/pretraining/masking.h"
#include "training/validation.h"

// A pass of pre-training, in forms that people can look at.

namespace radask {

/// `pixels` are one picture's, [3, S, S], as the image encoder takes them.
Picture pictureOf(const at::Tensor& pixels, const ImageEncoderConfig& config);

/// Adds the picture numbered `row` with its masked patches grey, and with the model's guesses in their place.
/// Those take each true patch's brightness and contrast, which the model is not asked for.
void addPatches(MaskedSample& sample, const RestoredPatches& restored, std::int64_t row,
                const ImageEncoderConfig& config);

/// The text from the place `first` on, less its end mark. It takes its guesses off the front of `guesses`.
std::vector<SampleToken> spellOut(const MaskedText& text, std::size_t first,
                                  std::span<const std::int64_t>& guesses, const Tokenizer& tokenizer);

}  // namespace radask
