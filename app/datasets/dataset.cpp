#include "app/datasets/dataset.h"

#include "app/datasets/bundle_folder.h"
#include "app/datasets/frozen_sets.h"
#include "app/datasets/public_sets.h"
#include "app/datasets/scoring.h"
#include "app/format.h"
#include "inference/error.h"

namespace radask {

Dataset readAnswerTable(const QString& path,
                        const std::function<void(const TableRow&, Question&)>& readMore) {
  const QFileInfo file(path);
  const QStringList required{"image", "question", "answer"};
  const auto rows = readTable(path, required);
  Dataset dataset{.name = file.fileName(), .isSplit = isUsed(rows, "split")};
  for (const auto& row : rows) {
    for (const auto& column : required) {
      if (row.cells.value(column).isEmpty())
        throw Error("{}, line {}: there is no {}.", path, row.line, column);
    }
    auto question = questionIn(row, file.dir());
    question.answers = {row.cells.value("answer")};
    const auto type = row.cells.value("answer_type").toLower();
    question.closed = type.isEmpty() ? isYesOrNo(question.answers.front()) : type == "closed";
    question.category = row.cells.value("category");
    if (readMore) readMore(row, question);
    dataset.splits[dataset.isSplit ? splitIn(row, path) : Split::Training].push_back(std::move(question));
  }
  return dataset;
}

std::optional<Split> parseSplit(const QString& text) {
  const auto word = text.toLower();
  if (word == "train" || word == "training") return Split::Training;
  if (QStringList{"validation", "validate", "valid", "val", "dev"}.contains(word)) return Split::Validation;
  if (word == "test" || word == "testing") return Split::Test;
  return {};
}

QString nameOf(Split split) {
  return std::array{"train", "validation", "test"}[static_cast<std::size_t>(split)];
}

std::span<const Question> Dataset::questions(Split split) const {
  const auto found = splits.find(split);
  return found == splits.end() ? std::span<const Question>() : found->second;
}

std::optional<Dataset> findPublicSet(const QString& path) {
  const QDir folder(QDir(path).absolutePath());
  for (const auto read : {readSlake, readVqaRad, readVqaMed2019}) {
    if (auto dataset = read(folder); !dataset.splits.empty()) return dataset;
  }
  return {};
}

Dataset readDataset(const QString& path) {
  if (const auto folder = bundle::folderOf(path)) return bundle::readDataset(*folder);
  if (!QFileInfo(path).isDir()) return readAnswerTable(path);
  if (auto dataset = findPublicSet(path)) return *std::move(dataset);
  throw Error("{} does not hold SLAKE, VQA-RAD or VQA-Med 2019 as published. For other data, give a table.",
              path);
}

Dataset readDataset(Workspace& workspace, const QString& nameOrPath) {
  if (const FrozenSets frozen(workspace); frozen.contains(nameOrPath)) return frozen.read(nameOrPath);
  if (!QFileInfo::exists(nameOrPath))
    throw Error("Cannot read {}: no file, folder or frozen set has that name.", nameOrPath);
  return readDataset(nameOrPath);
}

QString locateDataset(Workspace& workspace, const QString& nameOrPath) {
  return FrozenSets(workspace).contains(nameOrPath) ? nameOrPath : QFileInfo(nameOrPath).absoluteFilePath();
}

Split splitIn(const TableRow& row, const QString& table) {
  const auto text = row.cells.value("split");
  if (const auto split = parseSplit(text)) return *split;
  throw Error("{}, line {}: the split is \"{}\", not train, validation or test.", table, row.line, text);
}

Question questionIn(const TableRow& row, const QDir& folder) {
  const auto image = row.cells.value("image");
  const auto path = image.isEmpty() ? image : QDir::cleanPath(folder.absoluteFilePath(image));
  // Spreadsheets bring in spellings that look the same, and that a byte-level tokenizer would tell apart.
  auto text = row.cells.value("question").normalized(QString::NormalizationForm_C);
  return {.picture = {path, row.cells.value("frame"), row.cells.value("window")},
          .text = text.replace(QChar::Nbsp, ' '),
          .line = row.line,
          .patient = row.cells.value("patient"),
          .modality = row.cells.value("modality"),
          .organ = row.cells.value("organ")};
}

std::vector<Question> readQuestionTable(const QString& path) {
  const auto folder = QFileInfo(path).dir();
  std::vector<Question> questions;
  for (const auto& row : readTable(path, {"image", "question"})) questions.push_back(questionIn(row, folder));
  return questions;
}

}  // namespace radask
