#include "app/studies/slices/reformat_stack.h"

#include <algorithm>

#include <opencv2/core.hpp>

#include "app/format.h"
#include "inference/error.h"

namespace radask {

ReformatStack::ReformatStack(std::shared_ptr<const FileStack> source, Plane plane)
    : SliceStack(source->cache()),
      source_(std::move(source)),
      firstFile_(source_->file(0)),
      grid_(measureVolume(*source_)),
      plane_(plane),
      alongRows_(nearestPlane({grid_.orientation.rightward, grid_.stepMm}) == plane) {
  if (!alongRows_ && nearestPlane({grid_.orientation.downward, grid_.stepMm}) != plane) {
    throw Error("No cut across this series is {}. Choose another plane.", planeName(plane));
  }
}

QString ReformatStack::label(int index) const {
  return QString("%1 %2 of volume %3").arg(planeName(plane_)).arg(index + 1).arg(grid_.digest);
}

PictureName ReformatStack::name(int index, std::optional<Window> window) const {
  return {.path = firstFile_->path(),
          .fileHash = firstFile_->hash(),
          .frame = source_->frameNumber(0),
          .window = window,
          .reformat = label(index)};
}

std::optional<int> ReformatStack::indexOf(const PictureName& picture) const {
  const int index = picture.reformat.section(' ', 1, 1).toInt() - 1;
  return index >= 0 && index < size() && picture.reformat == label(index) ? std::optional(index)
                                                                          : std::nullopt;
}

cv::Range ReformatStack::bandAround(int index) const {
  const qsizetype cutBytes = qsizetype{sizeof(float)} * source_->size() * (grid_.size.area() / size());
  const auto count =
      static_cast<int>(std::clamp<qsizetype>(cache()->budgetBytes() / 4 / cutBytes, 1, size()));
  const int start = std::clamp(index - count / 2, 0, size() - count);
  return {start, start + count};
}

/// Everything of a cut but its values. The grey scale is that of the volume's middle slice.
Frame ReformatStack::blankCut() const {
  auto cut = source_->frame(source_->size() / 2);
  cut.spacing = {
      .betweenRowsMm = cv::norm(grid_.stepMm),
      .betweenColumnsMm = alongRows_ ? grid_.spacing.betweenColumnsMm : grid_.spacing.betweenRowsMm};
  cut.pixelAspect = cut.spacing->betweenRowsMm / cut.spacing->betweenColumnsMm;
  cut.orientation = {.rightward = alongRows_ ? grid_.orientation.rightward : grid_.orientation.downward,
                     .downward = cv::normalize(grid_.stepMm)};
  cut.view = View::Unspecified;
  return cut;
}

Frame ReformatStack::load(int index) const {
  const std::scoped_lock lock(cutting_);
  if (auto made = cached(index)) return std::move(*made);  // by the pass that this call waited for

  auto cut = blankCut();
  const int type = cut.values.type();
  const auto band = bandAround(index);
  std::vector<cv::Mat> cuts;
  cuts.reserve(band.size());
  for (int i = 0; i < band.size(); ++i) cuts.emplace_back(source_->size(), grid_.size.area() / size(), type);

  for (int slice = 0; slice < source_->size(); ++slice) {
    const auto values = source_->file(slice)->frame(source_->frameNumber(slice)).values;
    if (values.size() != grid_.size || values.type() != type) {
      throw Error("{} does not match the other slices of its series. Import the series again.",
                  source_->path(slice));
    }
    const cv::Mat lines = alongRows_ ? values.rowRange(band) : cv::Mat(values.colRange(band).t());
    for (int i = 0; i < band.size(); ++i) lines.row(i).copyTo(cuts[i].row(slice));
  }

  Frame wanted;
  for (int i = 0; i < band.size(); ++i) {
    cut.values = std::move(cuts[i]);
    const auto standard = inStandardOrientation(cut);
    remember(band.start + i, standard);
    if (band.start + i == index) wanted = standard;
  }
  return wanted;
}

QString planeName(Plane plane) {
  return plane == Plane::Sagittal ? "sagittal" : plane == Plane::Coronal ? "coronal" : "axial";
}

std::optional<Plane> reformatPlane(const PictureName& picture) {
  for (const auto plane : {Plane::Sagittal, Plane::Coronal, Plane::Axial}) {
    if (picture.reformat.startsWith(planeName(plane))) return plane;
  }
  return {};
}

std::shared_ptr<const SliceStack> inPlane(std::shared_ptr<const FileStack> source, Plane plane) {
  const auto acquired = source->file(0)->placement(source->frameNumber(0)).orientation;
  if (acquired && nearestPlane(*acquired) == plane) return source;
  return std::make_shared<ReformatStack>(std::move(source), plane);
}

}  // namespace radask
