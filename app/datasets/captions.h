#pragma once

#include "app/datasets/dataset.h"

// A captioned data set is a Dataset whose questions are captions, and have no answers.

namespace radask {

/// ROCO's folder or any part of it, MedICaT's, or a table with a column image. None if `path` is another
/// folder, or a table of questions and answers. Pictures that ROCO and MedICaT list but lack are left out:
/// their downloads are rarely whole.
std::optional<Dataset> findCaptionedSet(const QString& path);

/// Any DATASET with one caption for each pair. Questions give way to a sentence for each picture, made of its
/// open answers, which stay with it as its answers. Pictures without a caption stay only in the test split,
/// whose copies must be kept out of training.
Dataset readCaptions(Workspace& workspace, const QString& nameOrPath);

}  // namespace radask
