#include "inference/engine/resize.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace radask {
namespace {

using std::int64_t;
constexpr int fractionBits = 22;

/// One axis of the scaled picture, of which the square shows `side` pixels from `offset` on.
struct Axis {
  int64_t original;
  int64_t scaled;
  int64_t offset;   // negative where the square is padded
  bool isBilinear;  // else bicubic
};

/// The source pixels that make one output pixel, with fixed-point weights. Padding has none.
struct Taps {
  int64_t first = 0;
  std::vector<std::int32_t> weights;
};

double keysCubic(double x) {
  constexpr double a = -0.5;
  x = std::abs(x);
  if (x < 1) return ((a + 2) * x - (a + 3)) * x * x + 1;
  return x < 2 ? (((x - 5) * x + 8) * x - 4) * a : 0;
}

Taps tapsFor(const Axis& axis, int64_t position) {
  if (position < 0 || position >= axis.scaled) return {};
  const double ratio = static_cast<double>(axis.original) / static_cast<double>(axis.scaled);
  const double spread = std::max(ratio, 1.0);
  const double centre = (static_cast<double>(position) + 0.5) * ratio;
  const double reach = (axis.isBilinear ? 1 : 2) * spread;
  Taps taps{.first = std::max<int64_t>(0, std::llround(centre - reach))};
  const auto end = std::min<int64_t>(axis.original, std::llround(centre + reach));

  std::vector<double> exact;
  for (auto i = taps.first; i < end; ++i) {
    const double distance = (static_cast<double>(i) + 0.5 - centre) / spread;
    exact.push_back(axis.isBilinear ? std::max(0.0, 1 - std::abs(distance)) : keysCubic(distance));
  }
  const double total = std::accumulate(exact.begin(), exact.end(), 0.0);
  for (const double weight : exact) {
    taps.weights.push_back(static_cast<std::int32_t>(std::lround(weight / total * (1 << fractionBits))));
  }
  return taps;
}

/// Resamples each row and stores it as a column, so that two passes over contiguous memory do both axes.
Picture resampleAndTranspose(const Picture& source, const Axis& axis, int side) {
  std::vector<Taps> columns(side);
  for (int x = 0; x < side; ++x) columns[x] = tapsFor(axis, x + axis.offset);

  const int64_t channels = source.channels;
  Picture result{source.height, side, source.channels};
  result.pixels.resize(channels * side * source.height);
#pragma omp parallel for
  for (int64_t y = 0; y < source.height; ++y) {
    for (int64_t x = 0; x < side; ++x) {
      const auto& [first, weights] = columns[x];
      for (int64_t channel = 0; channel < channels; ++channel) {
        const auto* pixels = &source.pixels[(y * source.width + first) * channels + channel];
        std::int32_t sum = 1 << (fractionBits - 1);
        for (int64_t i = 0; i < std::ssize(weights); ++i) sum += weights[i] * pixels[i * channels];
        result.pixels[(x * source.height + y) * channels + channel] =
            static_cast<std::uint8_t>(std::clamp(sum >> fractionBits, 0, 255));
      }
    }
  }
  return result;
}

}  // namespace

Square toSquare(const Picture& picture, int side, Framing framing) {
  const auto [shorter, longer] = std::minmax(picture.width, picture.height);
  const auto axisOf = [&](int64_t original) {
    if (framing == Framing::Squash) return Axis{original, side, 0, /*isBilinear=*/true};
    const auto scaled =
        std::max<int64_t>(1, side * original / (framing == Framing::Whole ? longer : shorter));
    const auto offset = std::lrint(static_cast<double>(scaled - side) / 2);  // halves go to even
    return Axis{original, scaled, offset, /*isBilinear=*/false};
  };
  const auto across = axisOf(picture.width);
  const auto down = axisOf(picture.height);
  const auto share = [](int64_t length, const Axis& axis) {
    return static_cast<double>(length) / static_cast<double>(axis.scaled);
  };
  return {resampleAndTranspose(resampleAndTranspose(picture, across, side), down, side),
          {share(across.offset, across), share(down.offset, down), share(side, across), share(side, down)}};
}

}  // namespace radask
