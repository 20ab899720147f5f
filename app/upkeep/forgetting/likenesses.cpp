#include "app/upkeep/forgetting/likenesses.h"

#include <QDirListing>

#include "app/asking/answer_log.h"
#include "app/datasets/fingerprint.h"
#include "app/datasets/trained_pictures.h"
#include "app/imaging/image_file.h"
#include "app/imaging/rendering.h"
#include "app/models/model_store.h"
#include "app/upkeep/forgetting/record_store.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask::forgetting {
namespace {

struct Model {
  QString name;
  std::optional<TrainedPictures> trained;  // none if its record is damaged
  Overlap overlap = Overlap::None;
};

std::vector<Model> modelsOf(Workspace& workspace) {
  std::vector<Model> models;
  for (const auto& entry : ModelStore(workspace).list()) {
    try {
      models.push_back({entry.name, TrainedPictures::read(entry.path)});
    } catch (const Error&) {
      models.push_back({entry.name});
    }
  }
  return models;
}

/// Each frame under its own window, as far as the file can be read.
void visitFingerprints(const QString& path, const std::function<void(const cv::Mat1f&)>& visit) {
  try {
    const auto file = ImageFile::open(path);
    for (int frame = 1; frame <= file->info().frames; ++frame)
      visit(fingerprint(render(file->frame(frame), {}).picture));
  } catch (const Error&) {
    return;
  }
}

/// A new one may be about to get its record from another process, so it goes only if it looks like theirs.
QStringList strayPicturesLike(const TrainedPictures& theirs, Workspace& workspace) {
  using enum QDirListing::IteratorFlag;
  const auto inUse = RecordStore(workspace).picturesInUse();
  const auto yesterday = QDateTime::currentDateTimeUtc().addDays(-1);
  QStringList strays;
  for (const auto& file : QDirListing(workspace.folder("pictures").path(), FilesOnly | Recursive)) {
    if (inUse.contains(file.completeBaseName())) continue;
    bool goes = file.fileInfo().lastModified() < yesterday;
    if (!goes)
      visitFingerprints(file.filePath(),
                        [&](const cv::Mat1f& print) { goes = theirs.overlapWith(print) != Overlap::None; });
    if (goes) strays << file.filePath();
  }
  return strays;
}

}  // namespace

Likenesses Likenesses::of(Workspace& workspace, const Traces& traces, const UpkeepProgress& progress) {
  auto files = traces.files;
  for (const auto& hash : traces.shownPictures) files << AnswerLog(workspace).picturePath(hash);
  if (files.isEmpty()) return {};
  auto models = modelsOf(workspace);
  TrainedPictures theirs;
  for (double done = 0; const auto& file : files) {
    progress("Looking for models that learned from them", done++ / static_cast<double>(files.size()));
    visitFingerprints(file, [&](const cv::Mat1f& print) {
      theirs.add(print);
      for (auto& [name, trained, overlap] : models) {
        if (trained && overlap != Overlap::SamePicture)
          overlap = std::max(overlap, trained->overlapWith(print));
      }
    });
  }
  Likenesses found{.strayPictures = strayPicturesLike(theirs, workspace)};
  for (const auto& [name, trained, overlap] : models) {
    if (overlap != Overlap::None) {
      (overlap == Overlap::SamePicture ? found.models.learned : found.models.close) << name;
    } else if (!trained || !trained->isComplete()) {
      found.models.unknown << name;
    }
  }
  return found;
}

}  // namespace radask::forgetting
