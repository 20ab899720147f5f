#include "app/review/review_store.h"

#include <QTimeZone>
#include <QUuid>

#include "app/review/review_rows.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask {
namespace {

const QString sameQuestion =
    "SELECT max(id) FROM cases WHERE path = ? AND question = ? AND picture_hash = ? AND frame = ?";

QVariantList questionOf(const Case& subject) {
  return {subject.picture.path, subject.question, subject.pictureHash, subject.picture.frame};
}

QString insertion(const QString& table, const QString& columns) {
  return QString("INSERT INTO %1 (%2) VALUES (?%3)")
      .arg(table, columns, QString(", ?").repeated(columns.count(',')));
}

}  // namespace

Opinion tidied(Opinion opinion) {
  constexpr int longestText = 30'000;
  for (QString* text : {&opinion.rightAnswer, &opinion.cause, &opinion.note, &opinion.firstAnswer}) {
    *text = text->replace("\r\n", "\n").replace('\r', '\n').remove(QChar::Null).trimmed();
    if (text->size() > longestText)
      throw Error("A note or answer has over {} characters. Shorten it.", longestText);
  }
  const auto cause = opinion.cause.toLower().replace('_', ' ').simplified();
  if (std::ranges::contains(usualCauses, cause.toStdString())) opinion.cause = cause;
  return opinion;
}

ReviewStore::ReviewStore(Workspace& workspace) : database_(workspace.database()) {}

ReviewedCase ReviewStore::record(const Case& subject, const Verdict& verdict) {
  qint64 caseId = subject.id;
  database_.transaction([&] {
    if (caseId == 0) caseId = add(subject);
    append(caseId, verdict);
  });
  return read(caseId);
}

qint64 ReviewStore::add(const Case& subject) {
  const auto known = find(subject);
  if (!known) return database_.insert(insertion("cases", rows::caseColumns), rows::valuesOf(subject));

  const auto reference = subject.reference.value_or(Candidate());
  const QMap<QString, QString> facts{
      {"patient", subject.patient},
      {"modality", subject.modality},
      {"organ", subject.organ},
      {"question_type", subject.questionType},
      {"reference", reference.answer},
      {"reference_label", reference.label},
      {"source_split", subject.sourceSplit ? nameOf(*subject.sourceSplit) : QString()}};
  for (const auto& [column, value] : facts.asKeyValueRange()) {
    if (!value.isEmpty()) database_.run("UPDATE cases SET " + column + " = ? WHERE id = ?", {value, *known});
  }
  return *known;
}

Verdict ReviewStore::append(qint64 caseId, Verdict verdict) {
  verdict.opinion = tidied(verdict.opinion);
  if (verdict.uid.isEmpty()) verdict.uid = QUuid::createUuid().toString(QUuid::WithoutBraces);
  if (!verdict.madeAt.isValid()) {
    const auto last = number("SELECT max(made_at_ms) FROM verdicts WHERE case_id = ?", {caseId}).value_or(0);
    verdict.madeAt = QDateTime::fromMSecsSinceEpoch(std::max(last + 1, QDateTime::currentMSecsSinceEpoch()),
                                                    QTimeZone::UTC);
  }
  verdict.id = database_.insert(insertion("verdicts", rows::verdictColumns + ", case_id"),
                                rows::valuesOf(verdict) << caseId);
  return verdict;
}

ReviewedCase ReviewStore::read(qint64 caseId) const {
  auto row = database_.run("SELECT id, " + rows::caseColumns + " FROM cases WHERE id = ?", {caseId});
  if (!row.next()) throw Error("The workspace has no case {}.", caseId);
  ReviewedCase reviewed{rows::caseAt(row, 0)};
  row = database_.run(
      "SELECT id, " + rows::verdictColumns + " FROM verdicts WHERE case_id = ? ORDER BY made_at_ms, id",
      {caseId});
  while (row.next()) reviewed.history.push_back(rows::verdictAt(row, 0));
  return reviewed;
}

std::optional<qint64> ReviewStore::find(const Case& subject) const {
  return number(
      sameQuestion + " AND ifnull(model, '') = ifnull(?, '') AND ifnull(answer, '') = ifnull(?, '')",
      questionOf(subject) << subject.model << subject.answer());
}

std::optional<qint64> ReviewStore::findQuestion(const Case& subject) const {
  return number(sameQuestion, questionOf(subject));
}

std::optional<qint64> ReviewStore::findVerdict(const QString& uid) const {
  return number("SELECT case_id FROM verdicts WHERE uid = ?", {uid});
}

void ReviewStore::visitReviewed(const Visitor& visit, qint64 afterVerdict) const {
  visitWhere(visit, "case_id IN (SELECT case_id FROM verdicts WHERE id > ?)", {afterVerdict});
}

void ReviewStore::visitFrame(const Visitor& visit, const QString& fileHash, int frame) const {
  visitWhere(visit, "file_hash = ? AND frame = ? AND ifnull(reformat, '') = ''", {fileHash, frame});
}

void ReviewStore::visitWhere(const Visitor& visit, const QString& condition,
                             const QVariantList& values) const {
  const int caseColumn = static_cast<int>(rows::verdictColumns.count(',')) + 2;
  auto row = database_.run("SELECT verdicts.id, " + rows::verdictColumns + ", case_id, " + rows::caseColumns +
                               " FROM verdicts JOIN cases ON case_id = cases.id WHERE " + condition +
                               " ORDER BY case_id, made_at_ms, verdicts.id",
                           values);
  for (bool more = row.next(); more;) {
    ReviewedCase reviewed{rows::caseAt(row, caseColumn)};
    for (; more && row.value(caseColumn).toLongLong() == reviewed.subject.id; more = row.next()) {
      reviewed.history.push_back(rows::verdictAt(row, 0));
    }
    visit(reviewed);
  }
}

std::optional<qint64> ReviewStore::number(const QString& query, const QVariantList& values) const {
  auto row = database_.run(query, values);
  return row.next() && !row.isNull(0) ? std::optional(row.value(0).toLongLong()) : std::nullopt;
}

QStringList ReviewStore::commonest(const QString& column) const {
  auto row = database_.run(
      QString("SELECT %1 FROM verdicts WHERE %1 <> '' GROUP BY 1 ORDER BY count(*) DESC LIMIT 5000")
          .arg(column));
  QStringList texts;
  while (row.next()) texts << row.value(0).toString();
  return texts;
}

}  // namespace radask
