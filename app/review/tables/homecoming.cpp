#include "app/review/tables/homecoming.h"

#include "app/asking/answer_log.h"
#include "app/privacy/redactor.h"
#include "app/review/case_making.h"
#include "app/review/review_store.h"

namespace radask {
namespace {

bool isAbout(const VerdictRow& row, const Case& subject) {
  return Redactor::couldHaveMade(row.question.text, subject.question) &&
         Redactor::couldHaveMade(row.stated.model, subject.model) &&
         Redactor::couldHaveMade(row.stated.answer(), subject.answer());
}

void restore(Verdict& verdict, const Verdict& original) {
  verdict.uid = original.uid;
  if (verdict.reviewer.startsWith(Pseudonyms::readerPrefix)) verdict.reviewer = original.reviewer;
  for (const auto text : {&Opinion::rightAnswer, &Opinion::cause, &Opinion::note, &Opinion::firstAnswer}) {
    if (Redactor::couldHaveMade(verdict.opinion.*text, original.opinion.*text))
      verdict.opinion.*text = original.opinion.*text;
  }
}

/// The row's question and answer, on the workspace's own file and patient.
Case beside(const Case& sibling, const VerdictRow& row) {
  Case subject = withQuestion(row.stated, row.question);
  subject.picture = sibling.picture;
  subject.pictureHash = sibling.pictureHash;
  subject.layout = sibling.layout;
  subject.patient = sibling.patient;
  subject.patientKey = sibling.patientKey;
  subject.sourceSplit = sibling.sourceSplit;
  return subject;
}

}  // namespace

Homecoming::Homecoming(Workspace& workspace)
    : workspace_(workspace), store_(workspace), pseudonyms_(workspace) {}

std::optional<Case> Homecoming::caseOf(VerdictRow& row) {
  const ReviewStore reviews(workspace_);
  const auto judged = reviews.findVerdict(row.verdict.uid);  // its picture may have other masks by now
  const auto pictureHash =
      judged ? reviews.read(*judged).subject.pictureHash : store_.beforeMasking(row.stated.pictureHash);
  const auto& cases = casesOn(pictureHash);
  // Copies of one picture may each have the same question; a verdict that both sites know tells which is
  // meant.
  const ReviewedCase* found = nullptr;
  for (const ReviewedCase& reviewed : cases) {
    if (!isAbout(row, reviewed.subject)) continue;
    if (const Verdict* original = sameVerdict(reviewed, row.verdict)) {
      restore(row.verdict, *original);
      caseIds_[row.caseNumber] = reviewed.subject.id;
      return reviewed.subject;
    }
    if (found == nullptr || caseIds_.value(row.caseNumber) == reviewed.subject.id) found = &reviewed;
  }
  if (found != nullptr) return found->subject;
  if (!cases.empty()) return beside(cases.front().subject, row);
  const auto answer = store_.latestAnswerOn(pictureHash);
  return answer ? std::optional(beside(caseAbout(AnswerLog(workspace_).find(*answer)), row)) : std::nullopt;
}

const std::vector<ReviewedCase>& Homecoming::casesOn(const QString& pictureHash) {
  if (!cases_.contains(pictureHash)) {
    auto& cases = cases_[pictureHash];
    for (const auto id : store_.casesOn(pictureHash)) cases.push_back(ReviewStore(workspace_).read(id));
  }
  return cases_[pictureHash];
}

const Verdict* Homecoming::sameVerdict(const ReviewedCase& reviewed, const Verdict& verdict) const {
  const auto found = std::ranges::find(
      reviewed.history, verdict.uid, [this](const Verdict& own) { return pseudonyms_.verdictUid(own.uid); });
  return found == reviewed.history.end() ? nullptr : &*found;
}

}  // namespace radask
