#include "app/datasets/frozen_sets.h"

#include <QRegularExpression>

#include "app/asking/answer_log.h"
#include "app/datasets/scoring.h"
#include "app/datasets/side_names.h"
#include "app/format.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask {

std::vector<FrozenSetEntry> FrozenSets::list() const {
  auto rows = workspace_.database().run(
      "SELECT name, frozen_at, selection, split, count(*) FROM frozen_sets JOIN frozen_questions "
      "ON frozen_set = frozen_sets.id GROUP BY frozen_sets.id, split ORDER BY frozen_sets.id DESC");
  std::vector<FrozenSetEntry> sets;
  while (rows.next()) {
    if (const auto name = rows.value(0).toString(); sets.empty() || sets.back().name != name) {
      sets.push_back({name,
                      rows.value(1).toDateTime(),
                      rows.value(2).toString(),
                      {{Split::Training, 0}, {Split::Validation, 0}, {Split::Test, 0}}});
    }
    sets.back().counts[parseSplit(rows.value(3).toString()).value()] = rows.value(4).toInt();
  }
  return sets;
}

bool FrozenSets::contains(const QString& name) const {
  return workspace_.database().run("SELECT 1 FROM frozen_sets WHERE name = ?", {name}).next();
}

Dataset FrozenSets::read(const QString& name) const {
  const AnswerLog log(workspace_);
  QHash<QString, QString> paths;
  Dataset dataset{.name = name};
  auto rows = workspace_.database().run(
      "SELECT frozen_questions.* FROM frozen_questions JOIN frozen_sets ON frozen_set = frozen_sets.id "
      "WHERE name = ? ORDER BY verdict",
      {name});
  const auto text = [&](const char* column) { return rows.value(column).toString(); };
  while (rows.next()) {
    auto& path = paths[text("picture_hash")];
    if (path.isEmpty()) path = log.picturePath(text("picture_hash"));
    const auto layout = rows.value("facing").toBool() ? SideLayout::Facing : SideLayout::Unrelated;
    dataset.splits[parseSplit(text("split")).value()].push_back(
        {.picture = {.path = path, .layout = layout},
         .text = text("question"),
         .answers = {text("answer")},
         .sides = sidesNames.parse(text("sides")).value(),
         .closed = isYesOrNo(text("answer")),
         .category = text("question_type"),
         .patient = text("patient"),
         .modality = text("modality"),
         .organ = text("organ"),
         .picking = pickingNames.parse(text("picking")).value()});
  }
  return dataset;
}

void FrozenSets::requireFreeName(const QString& name) const {
  // With neither a slash nor a leading dot, "./name" always means a file.
  static const QRegularExpression usable(R"(\A[\p{L}\p{N}][^/\\\p{C}]{0,99}(?<!\s)\z)");
  if (!usable.match(name).hasMatch()) {
    throw Error(
        "\"{}\" cannot name a set. Start with a letter or digit, and use at most 100 characters and no "
        "slash.",
        name.left(100));
  }
  if (contains(name))
    throw Error("A set named {} is frozen already, and cannot change. Choose another name.", name);
}

void FrozenSets::add(const QString& name, const QString& selection,
                     const std::vector<FrozenQuestion>& questions) {
  requireFreeName(name);
  auto& database = workspace_.database();
  const qint64 set = database.insert("INSERT INTO frozen_sets (name, frozen_at, selection) VALUES (?, ?, ?)",
                                     {name, QDateTime::currentDateTimeUtc(), selection});
  for (const auto& [question, pictureHash, split, verdict] : questions) {
    database.run(
        "INSERT INTO frozen_questions (frozen_set, verdict, split, picking, picture_hash, facing, question, "
        "answer, "
        "sides, question_type, patient, modality, organ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {set, qint64{verdict}, nameOf(split), pickingNames(question.picking), pictureHash,
         question.picture.layout == SideLayout::Facing, question.text, question.answers.front(),
         sidesNames(question.sides), question.category, question.patient, question.modality, question.organ});
  }
}

}  // namespace radask
