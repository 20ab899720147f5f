#include "app/datasets/public_captions.h"

#include "app/format.h"
#include "app/json.h"
#include "app/paths.h"
#include "inference/json_file.h"

namespace radask {
namespace {

void addIfPresent(std::vector<Question>& pairs, const QString& image, const QString& caption) {
  if (QFile::exists(image))
    pairs.push_back({.picture = {QDir::cleanPath(image)}, .text = caption.simplified()});
}

/// `part` is a folder such as train/radiology.
void addRocoPart(const QDir& part, Dataset& dataset) {
  const auto file = part.filePath("captions.txt");
  if (!QFile::exists(file) || !part.exists("images")) return;
  const auto split = parseSplit(QFileInfo(part.path()).dir().dirName());
  dataset.isSplit = split.has_value();
  auto& pairs = dataset.splits[split.value_or(Split::Training)];
  for (int number = 0; const auto& line : readLines(toPath(file))) {
    ++number;
    const auto text = QString::fromStdString(line).remove(QChar::ByteOrderMark);
    if (text.trimmed().isEmpty()) continue;
    if (!text.contains('\t')) throw Error("{}, line {}: no tab parts the id from the caption.", file, number);
    addIfPresent(pairs, part.filePath("images/" + text.section('\t', 0, 0).trimmed() + ".jpg"),
                 text.section('\t', 1));
  }
  if (split.value_or(Split::Training) != Split::Training || !part.exists("keywords.txt")) return;
  for (const auto& line : readLines(toPath(part.filePath("keywords.txt"))))
    dataset.keywords += QString::fromStdString(line).simplified().split(' ').mid(1);
}

QString textIn(const Json& row, const char* name) {
  return row.contains(name) && row[name].is_string() ? row[name].get<QString>() : QString();
}

QStringList textsOfFigure(const Json& row, CaptionUse use) {
  QStringList texts{textIn(row, "s2_caption").isEmpty() ? textIn(row, "s2orc_caption")
                                                        : textIn(row, "s2_caption")};
  if (use == CaptionUse::Search) return texts;
  if (row.value("radiology", Json()) != true) return {};
  for (const auto& reference : row.value("s2orc_references", Json())) {
    if (reference.is_string()) texts << reference.get<QString>();
  }
  return texts;
}

}  // namespace

Dataset readRoco(const QDir& folder) {
  Dataset dataset{.name = "ROCO", .isPublished = true};
  addRocoPart(folder, dataset);
  addRocoPart(folder.filePath("radiology"), dataset);
  const QDir data(folder.exists("data") ? folder.filePath("data") : folder.path());
  for (const auto* split : {"train", "validation", "test"})
    addRocoPart(data.filePath(split + QString("/radiology")), dataset);
  return dataset;
}

Dataset readMedicat(const QDir& folder, CaptionUse use) {
  Dataset dataset{.name = "MedICaT", .isSplit = false, .isPublished = true};
  const QDir release(folder.exists("release") ? folder.filePath("release") : folder.path());
  if (!release.exists("figures")) return dataset;
  for (const auto& file : release.entryInfoList({"s2_full_figures*.jsonl"})) {
    auto& pairs = dataset.splits[Split::Training];
    for (int number = 0; const auto& line : readLines(file.filesystemFilePath())) {
      ++number;
      if (QByteArrayView(line).trimmed().isEmpty()) continue;
      const auto row = Json::parse(line, nullptr, /*allow_exceptions=*/false);
      if (textIn(row, "fig_uri").isEmpty())
        throw Error("{}, line {}: this is not a MedICaT figure.", file.filePath(), number);
      for (const auto& text : textsOfFigure(row, use))
        addIfPresent(pairs,
                     release.filePath("figures/" + textIn(row, "pdf_hash") + '_' + textIn(row, "fig_uri")),
                     text);
    }
  }
  return dataset;
}

}  // namespace radask
