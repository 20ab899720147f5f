#pragma once

#include <functional>

#include <opencv2/core/mat.hpp>

#include "app/review/freezing/split_assignment.h"

namespace radask {

class Database;
struct Case;

/// A link that is fixed to a split from the start.
QString linkTo(Split split);
QString linkToPicture(const QString& pictureHash);
/// To its picture, patient and file, and to the split that its data set gives it.
QStringList linksOf(const Case& subject);

/// The splits that have been given out in a workspace, and the fingerprints of the pictures that have one.
class SplitStore {
 public:
  explicit SplitStore(Workspace& workspace);

  [[nodiscard]] FixedSplits fixed() const;
  /// A link that has a split keeps it.
  void fix(const FixedSplits& splits);

  [[nodiscard]] QSet<QString> fingerprintedPictures() const;
  /// Gives them all, a block of rows at a time.
  void visitFingerprints(const std::function<void(Split, const cv::Mat1f&)>& visit) const;
  void keepFingerprint(const QString& pictureHash, const cv::Mat1f& fingerprint);

 private:
  Database& database_;
};

}  // namespace radask
