#include "app/datasets/public_sets.h"

#include <QRegularExpression>

#include "app/datasets/scoring.h"
#include "app/datasets/slake_boxes.h"
#include "app/format.h"
#include "app/json.h"
#include "app/paths.h"
#include "inference/json_file.h"

namespace radask {
namespace {

QString textOf(const Json& row, const char* field) {
  const auto& value = row.at(field);
  return QString::fromStdString(value.is_string() ? value.get<std::string>() : value.dump()).simplified();
}

Question questionIn(const Json& row, const QString& image) {
  return {.picture = {image},
          .text = textOf(row, "question"),
          .answers = {textOf(row, "answer")},
          .closed = textOf(row, "answer_type") == "CLOSED",
          .modality = row.value("modality", QString()),
          .organ = row.value("location", row.value("image_organ", QString()))};
}

void forEachRow(const QDir& folder, const QString& name, const std::function<void(const Json&)>& use) {
  if (!folder.exists(name)) return;
  readJson(toPath(folder.filePath(name)), [&](const Json& rows) { std::ranges::for_each(rows, use); });
}

/// Held against SLAKE's own boxes, a bare side is the patient's where the question offers the body's two
/// sides, and the image's where it asks for a place.
Sides slakeSides(const QString& question) {
  static const QRegularExpression ofTheBody("^which (side|lobe|hemisphere|part of the)",
                                            QRegularExpression::CaseInsensitiveOption);
  return ofTheBody.match(question).hasMatch() ? Sides::Patient : Sides::Image;
}

/// Lines of id|question|answer; the test file has the category second.
void readVqaMedLines(const QString& file, const QString& category, const QDir& images,
                     std::vector<Question>& questions) {
  int number = 0;
  for (const auto& line : readLines(toPath(file))) {
    ++number;
    auto fields = QString::fromStdString(line).simplified().split('|');
    if (fields == QStringList("")) continue;
    if (!category.isEmpty()) fields.insert(1, category);
    if (fields.size() != 4) throw Error("{}, line {}: this is not a VQA-Med question.", file, number);
    questions.push_back({.picture = {images.filePath(fields[0] + ".jpg")},
                         .text = fields[2],
                         .answers = fields[3].split('#'),
                         .closed = isYesOrNo(fields[3]),
                         .category = fields[1]});
  }
}

}  // namespace

Dataset readSlake(const QDir& folder) {
  Dataset dataset{.name = "SLAKE", .isPublished = true};
  if (!folder.exists("imgs")) return dataset;
  std::map<QString, std::vector<NamedBox>> boxes;
  for (const auto* name : {"train", "validate", "validation", "test"}) {
    forEachRow(folder, QString(name) + ".json", [&](const Json& row) {
      if (row.at("q_lang") != "en") return;
      auto question = questionIn(row, folder.filePath("imgs/" + textOf(row, "img_name")));
      question.sides = slakeSides(question.text);
      const auto [known, isNew] = boxes.try_emplace(question.picture.path);
      if (isNew) known->second = readSlakeBoxes(question.picture.path);
      question.boxes = boxesAbout(question, known->second);
      dataset.splits[parseSplit(name).value()].push_back(std::move(question));
    });
  }
  return dataset;
}

Dataset readVqaRad(const QDir& folder) {
  Dataset dataset{.name = "VQA-RAD", .isPublished = true};
  const QDir images(folder.filePath(folder.exists("images") ? "images" : "VQA_RAD Image Folder"));
  const auto add = [&](Split split, const Json& row) {
    dataset.splits[split].push_back(questionIn(row, images.filePath(textOf(row, "image_name"))));
  };
  forEachRow(folder, "trainset.json", [&](const Json& row) { add(Split::Training, row); });
  forEachRow(folder, "testset.json", [&](const Json& row) { add(Split::Test, row); });
  if (!dataset.splits.empty()) return dataset;
  forEachRow(folder, "VQA_RAD Dataset Public.json", [&](const Json& row) {
    add(textOf(row, "phrase_type").startsWith("test") ? Split::Test : Split::Training, row);
  });
  return dataset;
}

Dataset readVqaMed2019(const QDir& folder) {
  Dataset dataset{.name = "VQA-Med 2019", .isPublished = true};
  const std::array parts{std::tuple(Split::Training, "ImageClef-2019-VQA-Med-Training/", "Train_images"),
                         std::tuple(Split::Validation, "ImageClef-2019-VQA-Med-Validation/", "Val_images")};
  for (const auto& [split, name, images] : parts) {
    const QDir part(folder.filePath(name));
    for (const auto& file : QDir(part.filePath("QAPairsByCategory")).entryInfoList({"C?_*_*.txt"})) {
      readVqaMedLines(file.filePath(), file.fileName().section('_', 1, 1).toLower(), part.filePath(images),
                      dataset.splits[split]);
    }
  }
  const QDir test(folder.filePath("VQAMed2019Test"));
  if (const auto file = test.filePath("VQAMed2019_Test_Questions_w_Ref_Answers.txt"); QFile::exists(file)) {
    readVqaMedLines(file, {}, test.filePath("VQAMed2019_Test_Images"), dataset.splits[Split::Test]);
  }
  return dataset;
}

}  // namespace radask
