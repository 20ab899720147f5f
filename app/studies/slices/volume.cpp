#include "app/studies/slices/volume.h"

#include <opencv2/core.hpp>

#include <QCryptographicHash>

#include "app/format.h"
#include "app/studies/index/stacking.h"
#include "inference/error.h"

namespace radask {
namespace {

constexpr int fewestSlices = 3;

[[noreturn]] void refuse(std::string_view cause) {
  throw Error("This series cannot be reformatted: {}. Choose a regular CT or MR volume.", cause);
}

bool nearlyEqual(const PixelSpacing& a, const PixelSpacing& b) {
  return std::abs(a.betweenRowsMm / b.betweenRowsMm - 1) < 1e-3 &&
         std::abs(a.betweenColumnsMm / b.betweenColumnsMm - 1) < 1e-3;
}

void checkRegular(const std::vector<PatientVector>& positionsMm, const VolumeGrid& grid) {
  const auto normal = grid.orientation.normal();
  const double gapMm = std::abs(grid.stepMm.dot(normal));
  const double pixelMm = std::min(grid.spacing.betweenRowsMm, grid.spacing.betweenColumnsMm);
  if (gapMm < 1e-3) refuse("its slices are all in one place");
  for (double index = 0; const auto& position : positionsMm) {
    const auto offsetMm = position - positionsMm.front();
    // Positions are written with few decimals, hence the tenth of a gap.
    if (std::abs((offsetMm - index++ * grid.stepMm).dot(normal)) > gapMm / 10) {
      refuse("its slices are unevenly spaced, or some are missing");
    }
    if (cv::norm(offsetMm.cross(normal)) > pixelMm) refuse("its slices are sheared, as by a tilted gantry");
  }
}

}  // namespace

VolumeGrid measureVolume(const FileStack& stack) {
  if (stack.size() < fewestSlices) refuse("it has too few slices");
  VolumeGrid grid;
  std::vector<PatientVector> positionsMm;
  QCryptographicHash digest(QCryptographicHash::Sha256);
  for (int index = 0; index < stack.size(); ++index) {
    const auto file = stack.file(index);
    const auto placement = file->placement(stack.frameNumber(index));
    if (!placement.positionMm || !placement.orientation || !placement.spacing) {
      refuse("its slices do not say where they lie");
    }
    const cv::Size size(file->info().columns, file->info().rows);
    if (index == 0)
      grid = {.size = size, .spacing = *placement.spacing, .orientation = *placement.orientation};
    if (!studies::areParallel(grid.orientation, *placement.orientation))
      refuse("its slices are not parallel");
    if (size != grid.size || !nearlyEqual(grid.spacing, *placement.spacing))
      refuse("its slices differ in size");
    const auto& at = positionsMm.emplace_back(*placement.positionMm);
    digest.addData(fmt::format("{} {} {} {}\n", file->info().instanceUid, at[0], at[1], at[2]));
  }
  grid.stepMm = (positionsMm.back() - positionsMm.front()) / (stack.size() - 1);
  grid.digest = QString::fromLatin1(digest.result().left(8).toHex());
  checkRegular(positionsMm, grid);
  return grid;
}

}  // namespace radask
