#include "app/datasets/classes.h"

#include <QRegularExpression>

#include "app/datasets/bundle_folder.h"
#include "app/datasets/class_folders.h"
#include "app/datasets/frozen_sets.h"
#include "app/datasets/public_classes.h"
#include "app/format.h"
#include "inference/error.h"

namespace radask {
namespace {

/// The first of these columns that any row fills; empty if there is none.
QString usedColumn(const std::vector<TableRow>& rows, const QStringList& names) {
  for (const auto& name : names) {
    if (isUsed(rows, name)) return name;
  }
  return {};
}

Dataset readClassTable(const QString& path) {
  static const QRegularExpression betweenLabels(R"(\s*[|;]\s*)");
  auto rows = readTable(path, {"image"});
  const auto label = usedColumn(rows, {"label", "labels", "class", "answer"});
  const auto text = usedColumn(rows, {"text", "caption", "question"});
  if (label.isEmpty()) throw Error("{} has no column label.", path);
  Dataset dataset{.name = QFileInfo(path).fileName(),
                  .isSplit = isUsed(rows, "split"),
                  .purpose = text.isEmpty() ? Purpose::Labelling : Purpose::Classifying};
  for (auto& row : rows) {
    for (const auto& column : {QString("image"), label, text}) {
      if (!column.isEmpty() && row.cells.value(column).isEmpty())
        throw Error("{}, line {}: there is no {}.", path, row.line, column);
    }
    row.cells["question"] = text.isEmpty() ? labellingQuestion : row.cells[text].simplified();
    auto question = questionIn(row, QFileInfo(path).dir());
    question.answers = text.isEmpty() ? row.cells[label].split(betweenLabels, Qt::SkipEmptyParts)
                                      : QStringList(row.cells[label]);
    if (question.answers.isEmpty()) throw Error("{}, line {}: there is no {}.", path, row.line, label);
    dataset.splits[dataset.isSplit ? splitIn(row, path) : Split::Training].push_back(std::move(question));
  }
  return dataset;
}

}  // namespace

Dataset readClasses(Workspace& workspace, const QString& nameOrPath) {
  const QFileInfo file(nameOrPath);
  if (FrozenSets(workspace).contains(nameOrPath) || !file.exists() || bundle::isBundle(nameOrPath))
    return readDataset(workspace, nameOrPath);
  if (!file.isDir()) return readClassTable(nameOrPath);
  if (auto questions = findPublicSet(nameOrPath)) return *std::move(questions);
  const QDir folder(QDir::cleanPath(file.absoluteFilePath()));
  for (const auto read : {readMelinda, readChexpert, readRsnaPneumonia, readClassFolders}) {
    if (auto dataset = read(folder); !dataset.splits.empty()) return dataset;
  }
  throw Error(
      "{} does not hold CheXpert, RSNA Pneumonia, MELINDA, or a folder of images for each of two or more "
      "classes. "
      "For other data, give a table with the columns image and label.",
      nameOrPath);
}

Question labelled(const QString& image, const QStringList& labels, const QString& patient) {
  return {.picture = {QDir::cleanPath(image)},
          .text = labellingQuestion,
          .answers = labels.isEmpty() ? QStringList(noLabel) : labels,
          .patient = patient};
}

}  // namespace radask
