#include "app/review/tables/verdict_import.h"

#include <QUuid>

#include "app/datasets/bundle_folder.h"
#include "app/review/list_cells.h"
#include "app/review/review_store.h"
#include "app/review/tables/bundle_import.h"
#include "app/review/tables/row_cases.h"
#include "app/worded.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask {
namespace {

constexpr std::size_t mostBadRows = 100;

struct ReadyRow {
  Case subject;
  Verdict verdict;
  QString contentUid;  // the same whenever and wherever this row is imported
};

QString contentUidOf(const VerdictRow& row, const Case& subject) {
  const Verdict& verdict = row.verdict;
  const auto& [outcome, rightAnswer, cause, note, boxes, firstAnswer] = verdict.opinion;
  const QStringList content{verdict.uid,
                            row.words,
                            subject.pictureHash,
                            QString::number(subject.picture.frame),
                            verdict.reviewer,
                            verdict.madeAt.toUTC().toString(Qt::ISODateWithMs),
                            outcomeNames(outcome),
                            rightAnswer,
                            cause,
                            note,
                            boxesText(boxes),
                            firstAnswer};
  return QUuid::createUuidV5(QUuid(), content.join(QChar::Null)).toString(QUuid::WithoutBraces);
}

bool saysTheSame(const ReadyRow& row, const Case& subject, const Verdict& verdict) {
  return row.verdict.opinion == verdict.opinion && row.verdict.reviewer == verdict.reviewer &&
         row.subject.pictureHash == subject.pictureHash && row.subject.question == subject.question &&
         (row.subject.patient.isEmpty() || row.subject.patient == subject.patient);
}

ImportedRow store(ReviewStore& reviews, ReadyRow& row) {
  Verdict& verdict = row.verdict;
  if (verdict.uid.isEmpty()) verdict.uid = row.contentUid;
  while (const auto caseId = reviews.findVerdict(verdict.uid)) {
    const auto reviewed = reviews.read(*caseId);
    const Verdict& known = *std::ranges::find(reviewed.history, verdict.uid, &Verdict::uid);
    if (verdict.uid == row.contentUid || saysTheSame(row, reviewed.subject, known)) {
      const bool stands = reviewed.latest(known.reviewer, known.settles)->opinion == known.opinion;
      return {stands ? RowStatus::Known : RowStatus::Superseded, *caseId, known.id};
    }
    verdict.uid = row.contentUid;  // it has been edited since it was exported
    verdict.madeAt = {};
  }
  const qint64 caseId = reviews.add(row.subject);
  return {RowStatus::Added, caseId, reviews.append(caseId, verdict).id};
}

}  // namespace

QString VerdictImport::summary() const {
  if (!badRows.empty())
    return "Nothing was imported. Mend the rows that are named, and import the table again.";
  const auto count = [&](RowStatus status) { return std::ranges::count(rows, status, &ImportedRow::status); };
  auto text = worded("Added {} of {} verdicts.", count(RowStatus::Added), rows.size());
  if (count(RowStatus::Known) > 0) text += worded(" Known already: {}.", count(RowStatus::Known));
  if (count(RowStatus::Superseded) > 0)
    text += worded(" Known, but replaced since by a verdict that still stands: {}.",
                   count(RowStatus::Superseded));
  if (heldBack > 0) text += worded(" Left out, since the sender held their pictures back: {}.", heldBack);
  if (queued > 0) text += worded(" New cases, in a queue of their own: {}.", queued);
  return text;
}

VerdictImport importVerdicts(Workspace& workspace, const QString& tableOrBundle, const QString& reviewer,
                             const std::function<void(double)>& progress) {
  if (const auto folder = bundle::folderOf(tableOrBundle)) return importBundle(workspace, *folder, progress);
  if (QFileInfo(tableOrBundle).isDir()) {
    throw Error("{} is not a complete research bundle: it has no {}. Export it again, or name a table.",
                tableOrBundle, bundle::manifestFile);
  }
  return importVerdictTable(workspace, tableOrBundle, reviewer, progress);
}

VerdictImport importVerdictTable(Workspace& workspace, const QString& table, const QString& reviewer,
                                 const std::function<void(double)>& progress) {
  VerdictImport result;
  auto rows = readTable(table, requiredVerdictColumns);
  if (rows.empty()) throw Error("{} has no verdicts.", table);
  result.heldBack = static_cast<int>(std::erase_if(rows, isHeldBack));
  const QDir folder = QFileInfo(table).absoluteDir();
  RowCases cases(workspace);
  std::vector<ReadyRow> ready;
  // The pictures are kept before the transaction, so that other writers wait only for the rows.
  for (double done = 0; auto& row : rows) {
    progress(done++ / static_cast<double>(rows.size()));
    try {
      auto parsed = parseVerdictRow(row, folder);
      if (parsed.verdict.reviewer.isEmpty()) parsed.verdict.reviewer = reviewer;
      const Case subject = cases.caseOf(parsed);
      ready.push_back({subject, parsed.verdict, contentUidOf(parsed, subject)});
    } catch (const Error& error) {
      result.badRows.push_back({row.line, worded("{}, line {}: {}", table, row.line, error.what())});
      if (result.badRows.size() == mostBadRows) break;
    }
    row.cells.clear();
  }
  progress(1);
  if (!result.badRows.empty()) return result;
  ReviewStore reviews(workspace);
  workspace.database().transaction([&] {
    for (auto& row : ready) result.rows.push_back(store(reviews, row));
  });
  return result;
}

}  // namespace radask
