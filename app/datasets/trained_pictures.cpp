#include "app/datasets/trained_pictures.h"

#include <numbers>
#include <random>
#include <set>

#include <opencv2/core.hpp>
#include <opencv2/core/hal/hal.hpp>

#include "app/datasets/fingerprint.h"
#include "inference/error.h"

namespace radask {
namespace {

constexpr int sketchBytes = 256;
constexpr int sketchBits = 8 * sketchBytes;
constexpr std::string_view completeHeader = "radask trained pictures 1, whole\n";
constexpr std::string_view partialHeader = "radask trained pictures 1, parts\n";

bool hasDetail(const cv::Mat1f& fingerprint) { return cv::norm(fingerprint) > 0.5; }

/// The signs after a fixed random rotation. The share of bits in which two sketches differ is the angle
/// between their fingerprints over pi (Charikar, 2002).
std::string sketchOf(const cv::Mat1f& fingerprint) {
  std::mt19937 random(1);  // NOLINT(*-random-generator-seed,cert-msc*): part of the file format
  cv::Mat1f rotated = fingerprint.clone().reshape(1, static_cast<int>(std::sqrt(fingerprint.total())));
  for (float& value : rotated) value = random() % 2 == 0 ? value : -value;
  cv::dct(rotated, rotated);
  std::vector<std::uint8_t> bytes(sketchBytes);
  for (int bit = 0; bit < sketchBits; ++bit)
    bytes[bit / 8] |= static_cast<int>(rotated(bit) > 0) << (bit % 8);
  return {bytes.begin(), bytes.end()};
}

const uchar* bytesOf(const std::string& sketch) { return reinterpret_cast<const uchar*>(sketch.data()); }

}  // namespace

TrainedPictures TrainedPictures::read(const Path& modelFolder) {
  const auto file = modelFolder / fileName;
  const auto bytes = std::filesystem::exists(file) ? readFile(file) : std::string(partialHeader);
  TrainedPictures pictures;
  pictures.complete_ = bytes.starts_with(completeHeader);
  if (!(pictures.complete_ || bytes.starts_with(partialHeader)) ||
      bytes.size() % sketchBytes != completeHeader.size())
    throw Error("{} is damaged, or needs a newer radask.", file.string());
  for (auto at = completeHeader.size(); at < bytes.size(); at += sketchBytes)
    pictures.sketches_.push_back(bytes.substr(at, sketchBytes));
  return pictures;
}

void TrainedPictures::write(const Path& modelFolder) const {
  std::string bytes(complete_ ? completeHeader : partialHeader);
  for (const auto& sketch : std::set(sketches_.begin(), sketches_.end())) bytes += sketch;
  writeFile(modelFolder / fileName, bytes);
}

void TrainedPictures::add(const cv::Mat1f& fingerprint) {
  if (hasDetail(fingerprint)) sketches_.push_back(sketchOf(fingerprint));
}

void TrainedPictures::add(const TrainedPictures& others) {
  sketches_.append_range(others.sketches_);
  complete_ = complete_ && others.complete_;
}

Overlap TrainedPictures::overlapWith(const cv::Mat1f& fingerprint) const {
  if (!hasDetail(fingerprint)) return Overlap::None;
  const auto sketch = sketchOf(fingerprint);
  int nearest = sketchBits;
  for (const auto& known : sketches_)
    nearest = std::min(nearest, cv::hal::normHamming(bytesOf(sketch), bytesOf(known), sketchBytes));
  const double alike = std::cos(std::numbers::pi * nearest / sketchBits);
  if (alike >= samePicture) return Overlap::SamePicture;
  return alike >= sameStudy ? Overlap::SameStudy : Overlap::None;
}

}  // namespace radask
