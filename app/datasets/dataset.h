#pragma once

#include <functional>
#include <map>
#include <optional>

#include <QDir>

#include "app/datasets/question.h"
#include "app/tables/table.h"

namespace radask {

class Workspace;

enum class Split { Training, Validation, Test };

/// Reads "train", "validation", "test" and their usual other spellings.
std::optional<Split> parseSplit(const QString& text);
QString nameOf(Split split);

struct Dataset {
  QString name;
  std::map<Split, std::vector<Question>> splits;
  bool isSplit = true;  // a table need not be; its questions are then all under Training
  Purpose purpose = Purpose::Answering;
  QStringList keywords;      // of its training captions
  bool isPublished = false;  // read from a public set's own layout; anyone can take its name

  /// Empty if there is no such split.
  [[nodiscard]] std::span<const Question> questions(Split split) const;
};

/// Reads the folder of SLAKE, VQA-RAD or VQA-Med 2019 as published. None for any other folder.
std::optional<Dataset> findPublicSet(const QString& path);
/// Reads one of those, a research bundle or a table.
Dataset readDataset(const QString& path);

/// Reads what commands call a DATASET: the name of a set frozen in the workspace, or else one of the above.
Dataset readDataset(Workspace& workspace, const QString& nameOrPath);
/// Spells a DATASET so that it means the same from any working folder.
QString locateDataset(Workspace& workspace, const QString& nameOrPath);

/// Throws, naming the `table` and line, unless the row names a split.
Split splitIn(const TableRow& row, const QString& table);
/// The picture and question that a row names, with what it says of them. Paths start at `folder`.
Question questionIn(const TableRow& row, const QDir& folder);
/// Reads a table with the columns image, question and answer. `readMore` is for its further columns.
Dataset readAnswerTable(const QString& path,
                        const std::function<void(const TableRow&, Question&)>& readMore = {});
/// Reads a table with the columns image and question, and optionally frame and window.
std::vector<Question> readQuestionTable(const QString& path);

}  // namespace radask
