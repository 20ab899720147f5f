#pragma once

#include "inference/models/m3ae.h"
#include "inference/models/mmbert.h"
#include "training/pretraining/heads.h"

// The forward passes and losses of masked language and image modelling. Nothing here is random but dropout.

namespace radask {

/// The fused text, [B, T, D], as the word head reads it.
at::Tensor fusedWords(const Network& model, const at::Tensor& pictures, const Tokens& text);

struct GuessedWords {
  at::Tensor loss;     // the mean over the masked tokens; 0 if there are none
  at::Tensor guesses;  // their likeliest ids, row by row
  double accuracy = 0;
};

/// `labels` [B, T] are as in MaskedText. Only the masked places go through the head.
GuessedWords guessWords(const WordHead& head, const at::Tensor& words, const at::Tensor& labels);

struct RestoredPatches {
  at::Tensor prediction, target;  // [B, patches, pixels], each patch standardised
  at::Tensor mean, deviation;     // that standardised the target
  at::Tensor isMasked;            // [B, patches]
  at::Tensor loss;
};

/// The decoder reads the image stream as it enters fusion round `round`, from 0. Past the last, its output.
RestoredPatches restorePatches(const M3ae& model, const PatchDecoder& decoder, const at::Tensor& pixels,
                               const at::Tensor& kept, const Tokens& text, int round);

}  // namespace radask
