#pragma once

#include <map>
#include <optional>

#include "app/datasets/question.h"

namespace radask {

enum class Split { Training, Validation, Test };

/// Reads "train", "validation", "test" and their usual other spellings.
std::optional<Split> parseSplit(const QString& text);
QString nameOf(Split split);

struct Dataset {
  QString name;
  std::map<Split, std::vector<Question>> splits;
  bool isSplit = true;  // a table need not be; its questions are then all under Training

  /// Empty if there is no such split.
  [[nodiscard]] std::span<const Question> questions(Split split) const;
};

/// Reads the folder of SLAKE, VQA-RAD or VQA-Med 2019 as published, or a table.
Dataset readDataset(const QString& path);

/// Reads a table with the columns image and question, and optionally frame and window.
std::vector<Question> readQuestionTable(const QString& path);

}  // namespace radask
