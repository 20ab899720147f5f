#include "app/review/freezing/new_pictures.h"

#include "app/datasets/fingerprint.h"

namespace radask {

void NewPictures::add(const QString& hash, const Picture& picture, bool hasPatient) {
  places_[hash] = fingerprints_.rows;
  pictures_.push_back({hash, hasPatient ? samePicture : sameStudy, fingerprints_.rows});
  fingerprints_.push_back(fingerprint(picture));
}

void NewPictures::compare(const SplitStore& store) {
  const int count = fingerprints_.rows;
  if (count == 0) return;
  store.visitFingerprints([&](Split split, const cv::Mat1f& block) {
    const cv::Mat1f alike = likeness(fingerprints_, block);
    for (int place = 0; place < count; ++place) {
      if (*std::max_element(alike[place], alike[place] + alike.cols) >= pictures_[place].threshold)
        pictures_[place].splitLinks << linkTo(split);
    }
  });

  constexpr int blockRows = 512;
  for (int first = 0; first < count; first += blockRows) {
    const int end = std::min(first + blockRows, count);
    const cv::Mat1f alike = likeness(fingerprints_.rowRange(first, end), fingerprints_.rowRange(0, end));
    for (int place = first; place < end; ++place) {
      for (int earlier = 0; earlier < place; ++earlier) {
        if (alike(place - first, earlier) <
            std::min(pictures_[place].threshold, pictures_[earlier].threshold))
          continue;
        const int root = rootOf(earlier);
        pictures_[rootOf(place)].parent = root;
      }
    }
  }
  for (int place = 0; place < count; ++place) pictures_[place].parent = rootOf(place);
}

int NewPictures::rootOf(int place) {
  while (pictures_[place].parent != place) {
    place = pictures_[place].parent = pictures_[pictures_[place].parent].parent;
  }
  return place;
}

QStringList NewPictures::linksOf(const QString& hash) const {
  if (!places_.contains(hash)) return {};
  const Newcomer& picture = pictures_[places_[hash]];
  return picture.splitLinks.values() << linkToPicture(pictures_[picture.parent].hash);
}

void NewPictures::keepFingerprint(const QString& hash, SplitStore& store) {
  const int place = places_.value(hash, -1);
  if (place >= 0 && !std::exchange(pictures_[place].isKept, true))
    store.keepFingerprint(hash, fingerprints_.row(place));
}

}  // namespace radask
