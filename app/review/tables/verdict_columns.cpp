#include "app/review/tables/verdict_columns.h"

#include <nlohmann/json.hpp>

#include "app/asking/answerer.h"
#include "app/datasets/side_names.h"
#include "app/format.h"
#include "app/or_null.h"
#include "app/review/list_cells.h"
#include "app/review/review_store.h"
#include "inference/error.h"

namespace radask {
namespace {

using Record = nlohmann::ordered_json;
using Cells = QMap<QString, QString>;

Record listOf(const QString& json) {
  return json.isEmpty() ? Record::array() : Record::parse(json.toStdString());
}

template <typename Enum, std::size_t Count>
Enum choice(const Cells& cells, const char* column, const EnumNames<Enum, Count>& names, Enum otherwise) {
  const auto text = cells.value(column).replace('_', ' ').simplified();
  if (const auto value = text.isEmpty() ? otherwise : names.parse(text)) return *value;
  throw Error("The {} is \"{}\", but must be one of: {}.", column, text.left(40), names.all().join(", "));
}

Outcome outcomeIn(const Cells& cells) {
  static const QHash<QString, Outcome> otherSpellings{{"right", Outcome::Correct},
                                                      {"incorrect", Outcome::Wrong},
                                                      {"partly right", Outcome::Partly},
                                                      {"partly correct", Outcome::Partly},
                                                      {"partial", Outcome::Partly}};
  const auto text = cells.value("verdict").toLower().replace('_', ' ').simplified();
  if (const auto outcome = outcomeNames.parse(text)) return *outcome;
  if (otherSpellings.contains(text)) return otherSpellings[text];
  throw Error("The verdict is \"{}\", but must be correct, wrong, partly or unanswerable.", text.left(40));
}

bool flag(const Cells& cells, const char* column) {
  return QStringList{"true", "yes", "1"}.contains(cells.value(column), Qt::CaseInsensitive);
}

QDateTime timeIn(const Cells& cells) {
  const auto text = cells.value("reviewed_at");
  const auto time = QDateTime::fromString(text, Qt::ISODateWithMs);
  if (text.isEmpty() || time.isValid()) return time;
  throw Error("reviewed_at is \"{}\". Give a time such as 2025-03-31T14:05:00Z, or leave it empty.",
              text.left(40));
}

std::vector<Candidate> candidatesIn(const Cells& cells, Outcome outcome) {
  if (!cells.value("candidates").isEmpty()) return parseCandidates(cells["candidates"]);
  auto answer = cells.value("model_answer");
  // In people's own tables "answer" may be the model's or the right one; of a correct verdict it is both.
  if (answer.isEmpty() && (!cells.value("model").isEmpty() || outcome == Outcome::Correct))
    answer = cells.value("answer");
  if (answer.isEmpty()) return {};
  auto text = cells.value("confidence");
  const double scale = text.endsWith('%') ? 0.01 : 1;
  bool isNumber = true;
  const double confidence =
      text.isEmpty() ? 0 : scale * text.remove('%').replace(',', '.').toDouble(&isNumber);
  if (!isNumber) throw Error("The confidence is not a number.");
  requireRange("The confidence", confidence, 0, 1);
  return {{answer, answer, confidence}};
}

}  // namespace

Record toRecord(const Case& subject, const Verdict& verdict, const QString& keptPicturePath) {
  const Opinion& opinion = verdict.opinion;
  const auto& window = subject.picture.window;
  const auto reference = subject.reference.value_or(Candidate());
  return {
      {"verdict_id", verdict.uid},
      {"image", subject.picture.path},
      {"question", subject.question},
      {"verdict", outcomeNames(opinion.outcome)},
      {"right_answer", orNull(opinion.rightAnswer)},
      {"cause", orNull(opinion.cause)},
      {"note", orNull(opinion.note)},
      {"reviewer", verdict.reviewer},
      {"patient", orNull(subject.patient)},
      {"frame", subject.picture.frame},
      {"window", window ? Record(fmt::format("{}/{}", window->width, window->level)) : Record()},
      {"boxes", listOf(boxesText(opinion.boxes))},
      {"first_answer", orNull(opinion.firstAnswer)},
      {"reviewed_at", verdict.madeAt.toString(Qt::ISODateWithMs)},
      {"picking", pickingNames(verdict.picking)},
      {"settles", verdict.settles},
      {"model", orNull(subject.model)},
      {"model_answer", orNull(subject.answer())},
      {"confidence", subject.candidates.empty() ? Record() : Record(subject.candidates.front().confidence)},
      {"calibrated", subject.isCalibrated},
      {"withheld", orNull(subject.withheld)},
      {"question_type", orNull(subject.questionType)},
      {"modality", orNull(subject.modality)},
      {"organ", orNull(subject.organ)},
      {"reference", orNull(reference.answer)},
      {"reference_label", orNull(reference.label)},
      {"source_split", subject.sourceSplit ? Record(nameOf(*subject.sourceSplit)) : Record()},
      {"candidates", listOf(candidatesText(subject.candidates))},
      {"model_hash", orNull(subject.modelHash)},
      {"patient_key", orNull(subject.patientKey)},
      {"file_hash", orNull(subject.picture.fileHash)},
      {"reformat", orNull(subject.picture.reformat)},
      {"side_layout", layoutNames(subject.layout)},
      {"kept_picture", keptPicturePath}};
}

Record toDeidentifiedRecord(const Case& subject, const Verdict& verdict) {
  Record record{{"case", subject.id}};
  record.update(toRecord(subject, verdict, {}));
  record["image"] = orNull(subject.picture.path);
  // The image is the picture as the model saw it, to which these have been applied.
  for (const std::string column : {"frame", "window", "reformat"}) {
    auto value = record[column];
    record.erase(column);
    record["source_" + column] = std::move(value);
  }
  for (const auto* column : {"patient_key", "file_hash", "kept_picture"}) record.erase(column);
  record["picture_hash"] = orNull(subject.pictureHash);
  return record;
}

bool isHeldBack(const TableRow& row) {
  return row.cells.value("image").isEmpty() && flag(row.cells, "held_back");
}

VerdictRow parseVerdictRow(const TableRow& row, const QDir& folder) {
  const Cells& cells = row.cells;
  for (const auto& column : requiredVerdictColumns) {
    if (cells.value(column).isEmpty()) throw Error("There is no {}.", column);
  }
  const Opinion opinion = tidied({outcomeIn(cells), cells["right_answer"], cells["cause"], cells["note"],
                                  parseBoxes(cells["boxes"]), cells["first_answer"]});
  VerdictRow parsed{.line = row.line,
                    .question = questionIn(row, folder),
                    .keptPicture = {.path = cells["kept_picture"].isEmpty()
                                                ? QString()
                                                : folder.absoluteFilePath(cells["kept_picture"]),
                                    .layout = choice(cells, "side_layout", layoutNames, SideLayout::Facing)},
                    .stated = {.picture = {.fileHash = cells["file_hash"], .reformat = cells["reformat"]},
                               .patientKey = cells["patient_key"],
                               .sourceSplit = parseSplit(cells["source_split"]),
                               .model = cells["model"],
                               .modelHash = cells["model_hash"],
                               .candidates = candidatesIn(cells, opinion.outcome),
                               .isCalibrated = flag(cells, "calibrated"),
                               .withheld = cells["withheld"]},
                    .verdict = {.uid = cells["verdict_id"],
                                .reviewer = cells["reviewer"],
                                .madeAt = timeIn(cells),
                                .opinion = opinion,
                                .picking = choice(cells, "picking", pickingNames, Picking::ByHand),
                                .settles = flag(cells, "settles")}};
  Answerer::checkQuestion(parsed.question.text);
  parsed.question.category = cells["question_type"];
  parsed.stated.pictureHash = cells["picture_hash"];
  parsed.caseNumber = cells["case"];
  if (parsed.isDeidentified()) parsed.question.picture.layout = parsed.keptPicture.layout;
  if (const auto reference = cells["reference"]; !reference.isEmpty())
    parsed.stated.reference = {reference,
                               cells["reference_label"].isEmpty() ? reference : cells["reference_label"]};
  parsed.words = QStringList{cells["image"], parsed.question.text, cells["patient"], parsed.stated.model,
                             parsed.stated.answer()}
                     .join('\n');
  return parsed;
}

}  // namespace radask
