#include "app/review/freezing/split_store.h"

#include "app/review/case_making.h"
#include "app/workspace/workspace.h"

namespace radask {
namespace {

constexpr std::array allSplits{Split::Training, Split::Validation, Split::Test};

}  // namespace

QString linkTo(Split split) { return "split " + nameOf(split); }

QString linkToPicture(const QString& pictureHash) { return "picture " + pictureHash; }

QStringList linksOf(const Case& subject) {
  QStringList links{linkToPicture(subject.pictureHash)};
  for (const auto& patient : patientKeysOf(subject)) links << "patient " + patient;
  if (!subject.picture.fileHash.isEmpty()) links << "file " + subject.picture.fileHash;
  // A model may have learned a public set's training split, and is scored on its test split.
  if (subject.sourceSplit) links << linkTo(*subject.sourceSplit);
  return links;
}

SplitStore::SplitStore(Workspace& workspace) : database_(workspace.database()) {}

FixedSplits SplitStore::fixed() const {
  FixedSplits splits;
  for (const Split split : allSplits) splits[linkTo(split)] = split;
  for (auto row = database_.run("SELECT link, split FROM fixed_splits"); row.next();) {
    splits[row.value(0).toString()] = parseSplit(row.value(1).toString()).value();
  }
  return splits;
}

void SplitStore::fix(const FixedSplits& splits) {
  const auto known = fixed();
  for (const auto& [link, split] : splits.asKeyValueRange()) {
    if (!known.contains(link)) database_.run("INSERT INTO fixed_splits VALUES (?, ?)", {link, nameOf(split)});
  }
}

QSet<QString> SplitStore::fingerprintedPictures() const {
  QSet<QString> hashes;
  for (auto row = database_.run("SELECT picture_hash FROM picture_fingerprints"); row.next();)
    hashes << row.value(0).toString();
  return hashes;
}

void SplitStore::visitFingerprints(const std::function<void(Split, const cv::Mat1f&)>& visit) const {
  constexpr int blockRows = 512;
  for (const Split split : allSplits) {
    auto row = database_.run(
        "SELECT detail FROM picture_fingerprints JOIN fixed_splits ON link = ? || picture_hash WHERE split = "
        "?",
        {linkToPicture({}), nameOf(split)});
    for (bool more = row.next(); more;) {
      cv::Mat halves;
      for (; more && halves.rows < blockRows; more = row.next()) {
        auto bytes = row.value(0).toByteArray();
        halves.push_back(cv::Mat(1, static_cast<int>(bytes.size() / 2), CV_16F, bytes.data()));
      }
      visit(split, halves);
    }
  }
}

void SplitStore::keepFingerprint(const QString& pictureHash, const cv::Mat1f& fingerprint) {
  cv::Mat halves;
  fingerprint.convertTo(halves, CV_16F);
  database_.run("INSERT INTO picture_fingerprints VALUES (?, ?)",
                {pictureHash, QByteArrayView(halves.datastart, halves.dataend).toByteArray()});
}

}  // namespace radask
