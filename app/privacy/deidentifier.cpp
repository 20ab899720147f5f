#include "app/privacy/deidentifier.h"

#include <QFile>

#include "app/privacy/name_tokens.h"
#include "app/review/case_making.h"

namespace radask {

Deidentifier::Deidentifier(Workspace& workspace, Redactor redactor)
    : store_(workspace), pseudonyms_(workspace), redactor_(std::move(redactor)) {}

Case Deidentifier::operator()(Case subject) {
  subject.picture.path.clear();
  subject.picture.fileHash.clear();
  subject.patient =
      pseudonyms_.patient(subject.patientKey.isEmpty() ? patientKeyOf(subject.patient) : subject.patientKey);
  subject.patientKey.clear();

  const QString question = subject.question;
  for (QString* text : {&subject.question, &subject.questionType, &subject.modality, &subject.organ,
                        &subject.model, &subject.withheld})
    redact(*text);
  // The reason quotes the question's words, in a form in which a date no longer looks like one.
  if (subject.question != question && !subject.withheld.isEmpty()) subject.withheld = "The model declined.";
  const auto redactBoth = [this](Candidate& candidate) {
    redact(candidate.answer);
    redact(candidate.label);
  };
  std::ranges::for_each(subject.candidates, redactBoth);
  if (subject.reference) redactBoth(*subject.reference);
  return subject;
}

ReviewedCase Deidentifier::operator()(ReviewedCase reviewed) {
  for (Verdict& verdict : reviewed.history) {
    verdict.uid = pseudonyms_.verdictUid(verdict.uid);
    // Nobody chose the account's name, and the same one at another site is another person.
    if (verdict.reviewer == usualReviewer() || redactor_(verdict.reviewer) != verdict.reviewer)
      verdict.reviewer = pseudonyms_.reader(verdict.reviewer);
    Opinion& opinion = verdict.opinion;
    opinion.note = noteOn(reviewed.subject, opinion);
    for (QString* text : {&opinion.rightAnswer, &opinion.cause, &opinion.firstAnswer}) redact(*text);
  }
  reviewed.subject = (*this)(std::move(reviewed.subject));
  return reviewed;
}

void Deidentifier::redact(QString& text) {
  const auto known = redacted_.constFind(text);
  text = known != redacted_.cend() ? *known : *redacted_.insert(text, redactor_(text));
}

/// A note is no label, so it can spare every word of its own file's path, but for those that the case is
/// about.
QString Deidentifier::noteOn(const Case& subject, const Opinion& opinion) const {
  if (opinion.note.isEmpty()) return {};
  const QString& path = subject.picture.path;
  const bool namesAreLost = !subject.patientKey.isEmpty() && !QFile::exists(path) && !store_.isImported(path);
  if (namesAreLost) return Redactor::mark;

  const auto topic = privacy::tokensOf(subject.question + ' ' + subject.answer() + ' ' + opinion.rightAnswer);
  Redactor ofPath;
  for (const auto& token : privacy::wordsOfPath(path)) {
    if (token.key.size() > 2 && !std::ranges::contains(topic, token.key, &privacy::Token::key))
      ofPath.addId(token.key);
  }
  return ofPath(redactor_(opinion.note));
}

}  // namespace radask
