#pragma once

#include <variant>

#include "app/datasets/dataset.h"
#include "app/studies/library.h"

namespace radask {

/// The answers in the workspace's history, as they were given.
struct AskedQuestions {};

/// Each question on the middle slice of each series of the studies that pass.
struct QuestionsOnStudies {
  QStringList questions;
  StudyFilter studies;
};

/// Each question on each picture.
struct QuestionsOnPictures {
  QStringList questions;
  std::vector<PictureRequest> pictures;
};

struct DatasetSplit {
  QString dataset;            // as readDataset takes it
  Split split = Split::Test;  // a table without splits is taken whole
};

using QueueSource = std::variant<AskedQuestions, QuestionsOnStudies, QuestionsOnPictures, DatasetSplit>;

struct SourcedQuestions {
  std::vector<Question> questions;
  std::optional<Split> split;  // of their data set, if it has splits
};

/// What a model has yet to answer for a queue: nothing, for AskedQuestions.
SourcedQuestions questionsOf(Workspace& workspace, const QueueSource& source);

/// A name for a queue that was given none.
QString describe(const QueueSource& source);

}  // namespace radask
