#include "app/datasets/overlap.h"

#include <QStringList>

#include "app/worded.h"

namespace radask {

void OverlapCounts::count(Overlap overlap) {
  ++total;
  if (overlap == Overlap::SamePicture) ++same;
  if (overlap == Overlap::SameStudy) ++near;
}

QString OverlapCounts::text(const QString& learner, const QString& things) const {
  QStringList shared;
  if (same > 0) shared << worded("{} with the same picture", same);
  if (near > 0) shared << worded("{} with a close picture, such as the next slice", near);
  QStringList sentences;
  if (!shared.isEmpty())
    sentences << worded("Overlap with the training of {}, among {} {}: {}.", learner, total, things,
                        shared.join("; "));
  if (!complete)
    sentences << worded("Not all that {} trained on is recorded, so overlap may go unseen.", learner);
  return sentences.join(' ');
}

}  // namespace radask
