#pragma once

#include "app/review/freezing/split_store.h"

namespace radask {

/// The pictures that are about to get a split for the first time, and what they are copies of.
class NewPictures {
 public:
  /// Of a picture with no known patient, another slice of the same study counts as a copy too.
  void add(const QString& hash, const Picture& picture, bool hasPatient);
  /// Holds them against each other, and against the pictures that have a split.
  void compare(const SplitStore& store);

  /// The links that bind a picture to its copies. Empty for one that was not added.
  [[nodiscard]] QStringList linksOf(const QString& hash) const;
  /// Does nothing for a picture that was not added, or whose fingerprint has been kept.
  void keepFingerprint(const QString& hash, SplitStore& store);

 private:
  struct Newcomer {
    QString hash;
    float threshold = 0;
    int parent = 0;  // the copies of one picture form a tree
    QSet<QString> splitLinks;
    bool isKept = false;
  };

  [[nodiscard]] int rootOf(int place);

  std::vector<Newcomer> pictures_;
  cv::Mat1f fingerprints_;
  QHash<QString, int> places_;
};

}  // namespace radask
