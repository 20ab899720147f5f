#include "app/studies/slices/file_stack.h"

#include <algorithm>
#include <numeric>

#include <QFileInfo>

#include "app/studies/index/stacking.h"
#include "inference/error.h"

namespace radask {
namespace {

/// The file's own order, unless its frames are one stack of slices that was stored out of order.
std::vector<int> frameOrder(const ImageFile& file) {
  std::vector<int> frames(file.info().frames);
  std::iota(frames.begin(), frames.end(), 1);
  const auto orientation = file.placement(1).orientation;
  std::vector<double> depthsMm;
  for (const int frame : frames) {
    const auto placement = file.placement(frame);
    if (!orientation || !placement.positionMm || !placement.orientation) return frames;
    if (!studies::areParallel(*orientation, *placement.orientation)) return frames;
    depthsMm.push_back(placement.positionMm->dot(orientation->normal()));
  }
  if (std::ranges::is_sorted(depthsMm, std::greater())) return frames;

  const auto depthMm = [&depthsMm](int frame) { return depthsMm[frame - 1]; };
  auto sorted = frames;
  std::ranges::sort(sorted, {}, depthMm);
  return std::ranges::adjacent_find(sorted, {}, depthMm) == sorted.end() ? sorted : frames;
}

}  // namespace

FileStack::FileStack(const QStringList& paths, std::shared_ptr<FrameCache> cache)
    : SliceStack(std::move(cache)) {
  if (paths.isEmpty()) throw Error("This series is no longer in the workspace. Import it again.");
  for (const auto& path : paths) slices_.push_back({QFileInfo(path).absoluteFilePath()});
  if (paths.size() > 1) return;
  const auto only = file(0);
  slices_.clear();
  for (const int frame : frameOrder(*only)) slices_.push_back({only->path(), frame});
}

std::shared_ptr<const ImageFile> FileStack::file(int index) const {
  std::unique_lock lock(mutex_);
  if (const auto* open = openFiles_.object(path(index))) return *open;
  lock.unlock();
  auto opened = ImageFile::open(path(index));
  lock.lock();
  openFiles_.insert(path(index), new std::shared_ptr(opened));
  return opened;
}

PictureName FileStack::name(int index, std::optional<Window> window) const {
  return {
      .path = path(index), .fileHash = file(index)->hash(), .frame = frameNumber(index), .window = window};
}

std::optional<int> FileStack::indexOf(const PictureName& picture) const {
  // Where one file is all there is, a copy of it will do.
  const bool isCopy = slices_.front().path == slices_.back().path && file(0)->hash() == picture.fileHash;
  const auto found = std::ranges::find(slices_, Slice{isCopy ? path(0) : picture.path, picture.frame});
  if (found == slices_.end() || !picture.reformat.isEmpty()) return {};
  return static_cast<int>(found - slices_.begin());
}

Frame FileStack::load(int index) const {
  return inStandardOrientation(file(index)->frame(frameNumber(index)));
}

}  // namespace radask
