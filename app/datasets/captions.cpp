#include "app/datasets/captions.h"

#include <QRegularExpression>

#include "app/datasets/bundle_folder.h"
#include "app/datasets/frozen_sets.h"
#include "app/datasets/holding_out.h"
#include "app/datasets/public_captions.h"
#include "app/datasets/scoring.h"
#include "app/format.h"
#include "inference/error.h"

namespace radask {
namespace {

std::optional<Dataset> readCaptionTable(const QString& path) {
  static const QRegularExpression betweenWords(R"([\s,;|]+)");
  auto rows = readTable(path, {"image"});
  if (isUsed(rows, "answer") && !isUsed(rows, "caption")) return {};
  Dataset dataset{.name = QFileInfo(path).fileName(), .isSplit = isUsed(rows, "split")};
  for (auto& row : rows) {
    if (row.cells.value("image").isEmpty()) throw Error("{}, line {}: there is no image.", path, row.line);
    row.cells["question"] = row.cells.value("caption").simplified();
    const auto split = dataset.isSplit ? splitIn(row, path) : Split::Training;
    dataset.splits[split].push_back(questionIn(row, QFileInfo(path).dir()));
    if (split == Split::Training)
      dataset.keywords += row.cells.value("keywords").split(betweenWords, Qt::SkipEmptyParts);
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

void prepareForPretraining(Dataset& dataset) {
  constexpr std::size_t mostHeldOut = 1000;
  for (auto& [split, pairs] : dataset.splits) {
    for (auto& pair : pairs) {
      if (pair.text.count(' ') < 2) pair.text.clear();
    }
  }
  dataset.keywords.removeIf([](const QString& keyword) { return keyword.size() < 2; });
  dataset.keywords.removeDuplicates();
  if (dataset.isSplit) return;
  const auto pictures = std::min(mostHeldOut, groupByPicture(dataset.questions(Split::Training)).size() / 10);
  for (const auto split : {Split::Test, Split::Validation}) holdOut(dataset, split, pictures);
}

}  // namespace

std::optional<Dataset> findCaptionedSet(const QString& path, CaptionUse use) {
  if (!QFileInfo(path).isDir()) return readCaptionTable(path);
  const QDir folder(QDir::cleanPath(QDir(path).absolutePath()));
  auto dataset = readRoco(folder);
  if (dataset.splits.empty()) dataset = readMedicat(folder, use);
  return dataset.splits.empty() ? std::nullopt : std::optional(std::move(dataset));
}

Dataset readCaptions(Workspace& workspace, const QString& nameOrPath, CaptionUse use) {
  const bool isPath = !FrozenSets(workspace).contains(nameOrPath) && QFileInfo::exists(nameOrPath);
  auto dataset = isPath ? findCaptionedSet(nameOrPath, use) : std::nullopt;
  if (!dataset) {
    if (isPath && QFileInfo(nameOrPath).isDir() && !bundle::isBundle(nameOrPath) &&
        !findPublicSet(nameOrPath)) {
      throw Error(
          "{} does not hold ROCO, MedICaT or a public set of questions. For other data, give a table with "
          "the columns image and caption.",
          nameOrPath);
    }
    dataset = readDataset(workspace, nameOrPath);
    for (auto& [split, questions] : dataset->splits) questions = sentencesOf(questions);
  }
  if (use == CaptionUse::Pretraining) prepareForPretraining(*dataset);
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
