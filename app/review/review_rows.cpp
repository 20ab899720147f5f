#include "app/review/review_rows.h"

#include <QTimeZone>

#include "app/review/list_cells.h"

namespace radask::rows {
namespace {

/// Reads from left to right, which is several times faster than by name.
struct Cursor {
  QVariant next() { return row.value(column++); }
  QString text() { return next().toString(); }

  const QSqlQuery& row;
  int column;
};

}  // namespace

const QString caseColumns =
    "path, file_hash, frame, window_width, window_level, reformat, picture_hash, facing, patient, "
    "patient_key, "
    "modality, organ, question, question_type, reference, reference_label, source_split, model, model_hash, "
    "answer, candidates, calibrated, withheld";

QVariantList valuesOf(const Case& subject) {
  const auto& [path, fileHash, frame, window, reformat] = subject.picture;
  const auto reference = subject.reference.value_or(Candidate());
  return {path,
          fileHash,
          frame,
          window ? window->width : QVariant(),
          window ? window->level : QVariant(),
          reformat,
          subject.pictureHash,
          subject.layout == SideLayout::Facing,
          subject.patient,
          subject.patientKey,
          subject.modality,
          subject.organ,
          subject.question,
          subject.questionType,
          reference.answer,
          reference.label,
          subject.sourceSplit ? nameOf(*subject.sourceSplit) : QString(),
          subject.model,
          subject.modelHash,
          subject.answer(),
          candidatesText(subject.candidates),
          subject.isCalibrated,
          subject.withheld};
}

Case caseAt(const QSqlQuery& row, int column) {
  Cursor cursor{row, column};
  const auto window = [&] {
    const Window stored{cursor.next().toDouble(), cursor.next().toDouble()};
    return stored.width > 0 ? std::optional(stored) : std::nullopt;
  };
  const auto reference = [&] {
    const Candidate stored{cursor.text(), cursor.text()};
    return stored.answer.isEmpty() ? std::nullopt : std::optional(stored);
  };
  const auto candidates = [&] {
    ++cursor.column;  // the best one's answer, which is there to be searched
    return parseCandidates(cursor.text());
  };
  return {.id = cursor.next().toLongLong(),
          .picture = {cursor.text(), cursor.text(), cursor.next().toInt(), window(), cursor.text()},
          .pictureHash = cursor.text(),
          .layout = cursor.next().toBool() ? SideLayout::Facing : SideLayout::Unrelated,
          .patient = cursor.text(),
          .patientKey = cursor.text(),
          .modality = cursor.text(),
          .organ = cursor.text(),
          .question = cursor.text(),
          .questionType = cursor.text(),
          .reference = reference(),
          .sourceSplit = parseSplit(cursor.text()),
          .model = cursor.text(),
          .modelHash = cursor.text(),
          .candidates = candidates(),
          .isCalibrated = cursor.next().toBool(),
          .withheld = cursor.text()};
}

const QString verdictColumns =
    "uid, reviewer, made_at_ms, outcome, right_answer, cause, note, boxes, first_answer, picking, settles";

QVariantList valuesOf(const Verdict& verdict) {
  const auto& [outcome, rightAnswer, cause, note, boxes, firstAnswer] = verdict.opinion;
  return {verdict.uid,
          verdict.reviewer,
          verdict.madeAt.toMSecsSinceEpoch(),
          outcomeNames(outcome),
          rightAnswer,
          cause,
          note,
          boxesText(boxes),
          firstAnswer,
          pickingNames(verdict.picking),
          verdict.settles};
}

Verdict verdictAt(const QSqlQuery& row, int column) {
  Cursor cursor{row, column};
  return {.id = cursor.next().toLongLong(),
          .uid = cursor.text(),
          .reviewer = cursor.text(),
          .madeAt = QDateTime::fromMSecsSinceEpoch(cursor.next().toLongLong(), QTimeZone::UTC),
          .opinion = {.outcome = outcomeNames.parse(cursor.text()).value(),
                      .rightAnswer = cursor.text(),
                      .cause = cursor.text(),
                      .note = cursor.text(),
                      .boxes = parseBoxes(cursor.text()),
                      .firstAnswer = cursor.text()},
          .picking = pickingNames.parse(cursor.text()).value(),
          .settles = cursor.next().toBool()};
}

}  // namespace radask::rows
