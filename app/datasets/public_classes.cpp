#include "app/datasets/public_classes.h"

#include "app/datasets/classes.h"
#include "app/datasets/holding_out.h"
#include "app/format.h"
#include "inference/error.h"

namespace radask {
namespace {

/// An empty cell is 0.
double numberIn(const TableRow& row, const QString& column, const QString& table) {
  const auto text = row.cells.value(column);
  bool isNumber = true;
  const double number = text.isEmpty() ? 0 : text.toDouble(&isNumber);
  if (!isNumber) throw Error("{}, line {}: {} is \"{}\", not a number.", table, row.line, column, text);
  return number;
}

void addChexpertRows(const QDir& folder, const QString& name, std::vector<Question>& pictures) {
  const QStringList findings{"atelectasis", "cardiomegaly", "consolidation", "edema", "pleural_effusion"};
  const QStringList presentIfUncertain{"atelectasis", "edema", "pleural_effusion"};
  const auto table = folder.filePath(name);
  for (const auto& row : readTable(table, findings + QStringList("path"))) {
    const auto path = row.cells.value("path");  // it starts with the folder's name as downloaded
    if (!path.contains("_frontal")) continue;
    QStringList labels;
    for (auto finding : findings) {
      const double value = numberIn(row, finding, table);
      if (value > 0 || (value < 0 && presentIfUncertain.contains(finding)))
        labels << finding.replace('_', ' ');
    }
    pictures.push_back(labelled(folder.filePath(path.section('/', 1)), labels, path.section('/', 2, 2)));
  }
}

}  // namespace

Dataset readChexpert(const QDir& folder) {
  Dataset dataset{.name = "CheXpert", .purpose = Purpose::Labelling, .isPublished = true};
  if (!folder.exists("train.csv") || !folder.exists("valid.csv")) return dataset;
  addChexpertRows(folder, "train.csv", dataset.splits[Split::Training]);
  addChexpertRows(folder, "valid.csv", dataset.splits[Split::Test]);
  holdOut(dataset, Split::Validation,
          std::min<std::size_t>(5000, dataset.splits[Split::Training].size() / 10));
  return dataset;
}

Dataset readRsnaPneumonia(const QDir& folder) {
  Dataset dataset{.name = "RSNA Pneumonia", .purpose = Purpose::Labelling, .isPublished = true};
  const auto table = folder.filePath("stage_2_train_labels.csv");
  if (!QFile::exists(table)) return dataset;
  std::map<QString, QStringList> labels;  // a positive image has a row for each box
  for (const auto& row : readTable(table, {"patient_id", "target"}))
    labels[row.cells.value("patient_id")] =
        numberIn(row, "target", table) > 0 ? QStringList("pneumonia") : QStringList();
  for (const auto& [id, own] : labels)
    dataset.splits[Split::Training].push_back(
        labelled(folder.filePath("stage_2_train_images/" + id + ".dcm"), own, id));
  for (const auto split : {Split::Test, Split::Validation}) holdOut(dataset, split, labels.size() * 15 / 100);
  return dataset;
}

Dataset readMelinda(const QDir& folder) {
  Dataset dataset{.name = "MELINDA", .purpose = Purpose::Classifying, .isPublished = true};
  if (!folder.exists("melinda_images")) return dataset;
  for (const QString name : {"train", "dev", "test"}) {
    if (!folder.exists(name + ".csv")) continue;
    for (const auto& row :
         readTable(folder.filePath(name + ".csv"), {"figure_file", "caption", "p_meth_label"})) {
      dataset.splits[parseSplit(name).value()].push_back(
          {.picture = {folder.filePath("melinda_images/" + row.cells.value("figure_file"))},
           .text = row.cells.value("caption").simplified(),
           .answers = {row.cells.value("p_meth_label")}});
    }
  }
  return dataset;
}

}  // namespace radask
