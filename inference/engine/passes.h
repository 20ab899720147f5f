#pragma once

#include "inference/kernels/gpu.h"
#include "inference/models/network.h"

namespace radask {

/// The passes that answer one question on one picture, in the quickest way that the device has.
class Passes {
 public:
  struct Answered {
    EncodedImage image;
    at::Tensor text;    // [1, T, D]
    at::Tensor logits;  // [1, answers], on the CPU
  };

  /// `model` must outlive this.
  Passes(const Network& model, c10::Device device);

  [[nodiscard]] EncodedImage encode(const at::Tensor& pixels) const;
  [[nodiscard]] Answered answer(const EncodedImage& image, const at::Tensor& ids) const;
  /// Both in one, so that the two encoders can run side by side.
  [[nodiscard]] Answered encodeAndAnswer(const at::Tensor& pixels, const at::Tensor& ids) const;

 private:
  gpu::Computation encode_, answer_, encodeAndAnswer_;
};

}  // namespace radask
