#include "app/imaging/orientation.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <opencv2/core.hpp>

namespace radask {
namespace {

/// The letters of each axis in turn, negative direction first.
constexpr QLatin1StringView axisLetters("RLAPFH");

std::array<int, 3> axesByWeight(const PatientVector& direction) {
  std::array axes{0, 1, 2};
  std::ranges::stable_sort(axes, std::greater(), [&](int axis) { return std::abs(direction[axis]); });
  return axes;
}

QString lettersOf(const PatientVector& direction) {
  constexpr double noticeableTilt = 0.25;  // about 15 degrees
  QString letters;
  for (const int axis : axesByWeight(direction)) {
    if (std::abs(direction[axis]) > noticeableTilt)
      letters += axisLetters[2 * axis + (direction[axis] > 0 ? 1 : 0)];
  }
  return letters;
}

double alignment(const PatientVector& rightward, const PatientVector& downward, const Orientation& wanted) {
  return std::abs(rightward.dot(wanted.rightward)) + std::abs(downward.dot(wanted.downward));
}

void transpose(Frame& frame) {
  cv::Mat transposed;
  cv::transpose(frame.values, transposed);
  frame.values = transposed;
  frame.pixelAspect = 1 / frame.pixelAspect;
  if (frame.spacing) std::swap(frame.spacing->betweenRowsMm, frame.spacing->betweenColumnsMm);
  std::swap(frame.orientation->rightward, frame.orientation->downward);
}

}  // namespace

Plane nearestPlane(const Orientation& orientation) {
  return static_cast<Plane>(axesByWeight(orientation.normal()).front());
}

Orientation standardOrientation(Plane plane) {
  const PatientVector left(1, 0, 0);
  const PatientVector back(0, 1, 0);
  const PatientVector feet(0, 0, -1);
  return {.rightward = plane == Plane::Sagittal ? back : left,
          .downward = plane == Plane::Axial ? back : feet};
}

Frame inStandardOrientation(Frame frame) {
  if (!frame.orientation || frame.view == View::Mammogram) return frame;
  const auto wanted = standardOrientation(nearestPlane(*frame.orientation));
  auto& [rightward, downward] = *frame.orientation;
  if (alignment(downward, rightward, wanted) > alignment(rightward, downward, wanted)) transpose(frame);

  const bool mirrored = rightward.dot(wanted.rightward) < 0;
  const bool upsideDown = downward.dot(wanted.downward) < 0;
  if (mirrored) rightward = -rightward;
  if (upsideDown) downward = -downward;
  if (mirrored || upsideDown) {
    cv::Mat flipped;  // not in place: the caller's frame may share these values
    cv::flip(frame.values, flipped, mirrored && upsideDown ? -1 : static_cast<int>(mirrored));
    frame.values = flipped;
  }
  return frame;
}

SideLayout sideLayout(const Frame& frame) {
  const bool sideOn =
      frame.orientation ? nearestPlane(*frame.orientation) == Plane::Sagittal : frame.view == View::Lateral;
  return sideOn || frame.view == View::Mammogram ? SideLayout::Unrelated : SideLayout::Facing;
}

std::optional<EdgeLetters> edgeLetters(const Frame& frame) {
  if (!frame.orientation) return {};
  const auto& [rightward, downward] = *frame.orientation;
  return EdgeLetters{.left = lettersOf(-rightward),
                     .right = lettersOf(rightward),
                     .top = lettersOf(-downward),
                     .bottom = lettersOf(downward)};
}

std::optional<PatientVector> directionOf(const QString& letters) {
  PatientVector direction;
  double weight = 1;
  for (const QChar letter : letters) {
    const auto place = static_cast<int>(axisLetters.indexOf(letter));
    if (place < 0) return {};
    direction[place / 2] += place % 2 == 0 ? -weight : weight;
    weight *= 0.6;
  }
  return letters.isEmpty() ? std::nullopt : std::optional(cv::normalize(direction));
}

}  // namespace radask
