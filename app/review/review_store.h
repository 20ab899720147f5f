#pragma once

#include <functional>

#include "app/review/reviewed_case.h"

namespace radask {

class Database;

/// An opinion as it is stored: its text trimmed, with plain line ends, and a usual cause in its usual
/// spelling. Throws if a text is too long for a spreadsheet's cell.
Opinion tidied(Opinion opinion);

/// The workspace's cases and verdicts. Like the workspace, it belongs to one thread.
class ReviewStore {
 public:
  using Visitor = std::function<void(const ReviewedCase&)>;

  explicit ReviewStore(Workspace& workspace);

  /// Stores a verdict, and its case if that is new, in a transaction of their own. They are on disk when this
  /// returns.
  ReviewedCase record(const Case& subject, const Verdict& verdict);

  // For several writes in the caller's transaction.

  /// The id of the case with this file, picture, question, model and answer, which is stored if it is new.
  /// What `subject` says of the patient, the picture and the reference is added to a known one.
  qint64 add(const Case& subject);
  /// Gives the verdict a uid and a time if it has none. That time is after the case's other verdicts',
  /// whatever the clock says.
  Verdict append(qint64 caseId, Verdict verdict);

  [[nodiscard]] ReviewedCase read(qint64 caseId) const;
  /// As `add` would match it.
  [[nodiscard]] std::optional<qint64> find(const Case& subject) const;
  /// The latest case with this file, picture and question, whatever the answer.
  [[nodiscard]] std::optional<qint64> findQuestion(const Case& subject) const;
  /// The case that has the verdict with this uid.
  [[nodiscard]] std::optional<qint64> findVerdict(const QString& uid) const;

  /// Each case that has had a verdict since the one with this id, in order.
  void visitReviewed(const Visitor& visit, qint64 afterVerdict = 0) const;
  /// Each reviewed case of one frame of a file.
  void visitFrame(const Visitor& visit, const QString& fileHash, int frame) const;

  /// What reviewers have typed before, commonest first.
  [[nodiscard]] QStringList rightAnswers() const { return commonest("right_answer"); }
  [[nodiscard]] QStringList causes() const { return commonest("cause"); }

 private:
  void visitWhere(const Visitor& visit, const QString& condition, const QVariantList& values) const;
  [[nodiscard]] std::optional<qint64> number(const QString& query, const QVariantList& values) const;
  [[nodiscard]] QStringList commonest(const QString& column) const;

  Database& database_;
};

}  // namespace radask
