#include "app/datasets/captions.h"

#include "app/datasets/frozen_sets.h"
#include "app/datasets/scoring.h"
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
}

Dataset readRoco(const QDir& folder) {
  Dataset dataset{"ROCO"};
  addRocoPart(folder, dataset);
  addRocoPart(folder.filePath("radiology"), dataset);
  const QDir data(folder.exists("data") ? folder.filePath("data") : folder.path());
  for (const auto* split : {"train", "validation", "test"})
    addRocoPart(data.filePath(split + QString("/radiology")), dataset);
  return dataset;
}

Dataset readMedicat(const QDir& folder) {
  Dataset dataset{.name = "MedICaT", .isSplit = false};
  const QDir release(folder.exists("release") ? folder.filePath("release") : folder.path());
  if (!release.exists("figures")) return dataset;
  for (const auto& file : release.entryInfoList({"s2_full_figures*.jsonl"})) {
    auto& pairs = dataset.splits[Split::Training];
    for (int number = 0; const auto& line : readLines(file.filesystemFilePath())) {
      ++number;
      if (QByteArrayView(line).trimmed().isEmpty()) continue;
      const auto row = Json::parse(line, nullptr, /*allow_exceptions=*/false);
      const auto field = [&](const char* name) {
        return row.contains(name) && row[name].is_string() ? row[name].get<QString>() : QString();
      };
      if (field("fig_uri").isEmpty())
        throw Error("{}, line {}: this is not a MedICaT figure.", file.filePath(), number);
      addIfPresent(pairs, release.filePath("figures/" + field("pdf_hash") + '_' + field("fig_uri")),
                   field("s2_caption").isEmpty() ? field("s2orc_caption") : field("s2_caption"));
    }
  }
  return dataset;
}

std::optional<Dataset> readCaptionTable(const QString& path) {
  auto rows = readTable(path, {"image"});
  const auto isUsed = [&](const QString& column) {
    return std::ranges::any_of(rows, [&](const auto& row) { return !row.cells.value(column).isEmpty(); });
  };
  if (isUsed("answer") && !isUsed("caption")) return {};
  Dataset dataset{.name = QFileInfo(path).fileName(), .isSplit = isUsed("split")};
  for (auto& row : rows) {
    if (row.cells.value("image").isEmpty()) throw Error("{}, line {}: there is no image.", path, row.line);
    row.cells["question"] = row.cells.value("caption").simplified();
    dataset.splits[dataset.isSplit ? splitIn(row, path) : Split::Training].push_back(
        questionIn(row, QFileInfo(path).dir()));
  }
  return dataset;
}

std::vector<Question> sentencesOf(std::span<const Question> questions) {
  std::vector<Question> sentences;
  for (const auto& group : groupByPicture(questions)) {
    QStringList answers;
    for (const auto index : group) {
      const auto& answer = questions[index].answers.front();
      if (!answer.isEmpty() && !isYesOrNo(answer) && !answers.contains(answer, Qt::CaseInsensitive))
        answers << answer;
    }
    const auto& first = questions[group.front()];
    sentences.push_back(
        {.picture = first.picture, .text = answers.join(", "), .answers = answers, .patient = first.patient});
  }
  return sentences;
}

}  // namespace

std::optional<Dataset> findCaptionedSet(const QString& path) {
  if (!QFileInfo(path).isDir()) return readCaptionTable(path);
  const QDir folder(QDir::cleanPath(QDir(path).absolutePath()));
  for (const auto read : {readRoco, readMedicat}) {
    if (auto dataset = read(folder); !dataset.splits.empty()) return dataset;
  }
  return {};
}

Dataset readCaptions(Workspace& workspace, const QString& nameOrPath) {
  const bool isPath = !FrozenSets(workspace).contains(nameOrPath) && QFileInfo::exists(nameOrPath);
  auto dataset = isPath ? findCaptionedSet(nameOrPath) : std::nullopt;
  if (!dataset) {
    if (isPath && QFileInfo(nameOrPath).isDir() && !findPublicSet(nameOrPath)) {
      throw Error(
          "{} does not hold ROCO, MedICaT or a public set of questions. For other data, give a table with "
          "the columns image and caption.",
          nameOrPath);
    }
    dataset = readDataset(workspace, nameOrPath);
    for (auto& [split, questions] : dataset->splits) questions = sentencesOf(questions);
  }
  std::size_t pairs = 0;
  for (auto& [split, captions] : dataset->splits) {
    const auto isEmpty = [](const Question& each) { return each.text.isEmpty(); };
    if (split != Split::Test) std::erase_if(captions, isEmpty);
    pairs += captions.size() - std::ranges::count_if(captions, isEmpty);
  }
  if (pairs == 0) throw Error("{} has no image with a caption. A table needs a column caption.", nameOrPath);
  return *std::move(dataset);
}

}  // namespace radask
