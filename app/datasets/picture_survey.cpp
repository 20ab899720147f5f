#include "app/datasets/picture_survey.h"

#include <opencv2/core.hpp>

#include "app/datasets/fingerprint.h"
#include "app/format.h"
#include "app/models/checksum.h"
#include "app/worked_ahead.h"
#include "inference/error.h"
#include "training/chunks.h"

namespace radask {
namespace {

constexpr int failuresListed = 5;

std::set<PictureRequest> allPicturesIn(const std::vector<Dataset>& datasets) {
  std::set<PictureRequest> pictures;
  for (const auto& dataset : datasets) {
    for (const auto& [split, questions] : dataset.splits) {
      for (const auto& question : questions) pictures.insert(question.picture);
    }
  }
  return pictures;
}

}  // namespace

std::vector<PictureRequest> picturesIn(const Dataset& dataset, std::initializer_list<Split> splits) {
  std::set<PictureRequest> pictures;
  for (const auto split : splits) {
    for (const auto& question : dataset.questions(split)) pictures.insert(question.picture);
  }
  return {pictures.begin(), pictures.end()};
}

void requirePictureFiles(const std::vector<Dataset>& datasets) {
  const auto pictures = allPicturesIn(datasets);
  QStringList missing;
  for (const auto& picture : pictures) {
    if (!QFileInfo::exists(picture.path)) missing << picture.path;
  }
  if (missing.isEmpty()) return;
  throw Error(
      "{} of {} images are missing. A table's paths start at its own folder. Restore the files, or take out "
      "their rows:\n{}",
      missing.size(), pictures.size(), missing.mid(0, failuresListed).join('\n'));
}

PictureSurvey::PictureSurvey(const std::vector<Dataset>& datasets,
                             const std::function<void(double)>& progress) {
  const auto requests = allPicturesIn(datasets);
  QStringList failures;
  double done = 0;
  const auto survey = [](const PictureRequest& request) -> Facts {
    const auto picture = request.render().picture;
    return {sha256(picture.pixels), fingerprint(picture)};
  };
  for (const auto& [request, surveyed] : workedAhead(requests, survey)) {
    progress(done++ / static_cast<double>(requests.size()));
    try {
      pictures_[request] = surveyed.get();
    } catch (const Error& error) {
      failures << error.what();
    }
  }
  if (!failures.isEmpty()) {
    throw Error("{} of {} pictures cannot be read:\n{}", failures.size(), requests.size(),
                failures.mid(0, failuresListed).join('\n'));
  }
}

cv::Mat1f PictureSurvey::fingerprintsOf(std::span<const PictureRequest> pictures) const {
  cv::Mat1f rows;
  for (const auto& picture : pictures) rows.push_back(pictures_.at(picture).fingerprint);
  return rows;
}

std::set<PictureRequest> PictureSurvey::underTest(const Dataset& dataset,
                                                  const std::vector<Dataset>& all) const {
  constexpr std::size_t blockRows = 1024;  // so that the table of likenesses stays small
  const auto own = picturesIn(dataset, {Split::Training, Split::Validation});
  std::set<PictureRequest> found;
  for (const auto& other : all) {
    const auto tested = picturesIn(other, {Split::Test});
    if (tested.empty()) continue;
    const auto testedRows = fingerprintsOf(tested);
    const bool isOwn = &other == &dataset;
    for (const auto block : inChunks(own, blockRows)) {
      std::vector<cv::Point> pairs;
      cv::findNonZero(likeness(fingerprintsOf(block), testedRows) >= (isOwn ? samePicture : sameStudy),
                      pairs);
      for (const auto& pair : pairs) {
        if (!isOwn || block[pair.y].path != tested[pair.x].path) found.insert(block[pair.y]);
      }
    }
  }
  return found;
}

}  // namespace radask
