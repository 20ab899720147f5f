#pragma once

#include "app/datasets/dataset.h"

// A captioned data set is a Dataset whose questions are captions, and have no answers.

namespace radask {

/// Pre-training takes, as M3AE's authors do, only MedICaT's radiology, each of its references in the text
/// beside the caption, and no text of under three words. It holds pairs out of a set that has no splits.
enum class CaptionUse { Search, Pretraining };

/// ROCO's folder or any part of it, MedICaT's, or a table with a column image. None if `path` is another
/// folder, or a table of questions and answers. Pictures that ROCO and MedICaT list but lack are left out:
/// their downloads are rarely whole.
std::optional<Dataset> findCaptionedSet(const QString& path, CaptionUse use = CaptionUse::Search);

/// Any DATASET with one caption for each pair. Questions give way to a sentence for each picture, made of its
/// open answers, which stay with it as its answers. Pictures without a caption stay only in the test split,
/// whose copies must be kept out of training.
Dataset readCaptions(Workspace& workspace, const QString& nameOrPath, CaptionUse use = CaptionUse::Search);

}  // namespace radask
