#include "app/review/analysis/labelling.h"

#include <ranges>

namespace radask {
namespace {

QString either(const QString& stated, const QString& otherwise) {
  return stated.isEmpty() ? otherwise : stated;
}

/// DICOM's codes and data sets' names, as one name each.
QString modalityName(const QString& modality) {
  static const QHash<QString, QString> names{{"", "unknown"}, {"CR", "X-ray"},   {"DX", "X-ray"},
                                             {"XR", "X-ray"}, {"XRAY", "X-ray"}, {"X-RAY", "X-ray"},
                                             {"MRI", "MR"}};
  return names.value(modality.toUpper(), modality);
}

/// Sorted as text, the tenths are in order.
QString tenthOf(double confidence) {
  const int tenth = std::min(static_cast<int>(confidence * 10), 9);
  return QString("%1 to %2").arg(tenth / 10.0, 0, 'f', 1).arg((tenth + 1) / 10.0, 0, 'f', 1);
}

}  // namespace

QString labelKey(Facet facet, const QString& label) {
  switch (facet) {
    case Facet::Model:
    case Facet::Reviewer:
      return label;
    case Facet::Answer:
    case Facet::RightAnswer:
    case Facet::FirstAnswer:
      return meaningKey(label);
    case Facet::Modality:
      return modalityName(label).toCaseFolded();
    default:
      return label.toCaseFolded().replace('_', ' ').simplified();
  }
}

QString Labeller::Memo::operator()(const QString& text) {
  const auto known = results.constFind(text);
  return known != results.cend() ? *known : *results.insert(text, function(text));
}

ByFacet<QString> Labeller::labelsOf(const ReviewedCase& reviewed, const Verdict& verdict) {
  const Case& subject = reviewed.subject;
  const Opinion& opinion = verdict.opinion;
  ByFacet<QString> labels;
  labels[Facet::Model] = either(subject.model, "none");
  labels[Facet::Reviewer] = verdict.reviewer;
  labels[Facet::Picking] = pickingNames(reviewed.pickingOf(verdict));
  labels[Facet::QuestionType] = either(subject.questionType, typeOf_(subject.question));
  labels[Facet::Modality] = modalityName(subject.modality);
  labels[Facet::Organ] =
      either(subject.organ, either(organIn_(subject.question), "unknown")).toLower().replace('_', ' ');
  labels[Facet::Verdict] = outcomeNames(opinion.outcome);
  labels[Facet::Cause] = either(opinion.cause, isFailure(opinion.outcome) ? "not stated" : "");
  labels[Facet::RightAnswer] = plainly(subject, rightAnswerOf(subject, opinion));
  labels[Facet::FirstAnswer] = plainly(subject, opinion.firstAnswer);
  labels[Facet::Match] = matchOf(subject, opinion, labels[Facet::RightAnswer]);
  if (!subject.candidates.empty()) {
    labels[Facet::Answer] = plainly(subject, subject.answer());
    labels[Facet::Declining] = subject.withheld.isEmpty() ? "answered" : "declined";
    if (const double confidence = subject.candidates.front().confidence; confidence > 0)
      labels[Facet::Confidence] = tenthOf(confidence);
  }
  if (const auto right = meaningKey_(labels[Facet::RightAnswer]); right == "yes" || right == "no")
    labels[Facet::Finding] = findingOf_(subject.question);
  labels[Facet::SecondThought] = secondThoughtOf(labels);
  return labels;
}

QString Labeller::matchOf(const Case& subject, const Opinion& opinion, const QString& rightAnswer) {
  const auto answer = plainly(subject, subject.answer());
  if (opinion.outcome == Outcome::Correct) {
    const bool hasReference = subject.reference && opinion.cause != wrongReference;
    const auto expected = hasReference ? subject.reference->answer : rightAnswer;
    return answer.isEmpty() || meaningKey_(answer) == meaningKey_(expected) ? "exact match"
                                                                            : "near miss: synonym";
  }
  if (!isFailure(opinion.outcome)) return {};
  if (!rightAnswer.isEmpty() && !answer.isEmpty()) {
    const auto right = synonymKey_(rightAnswer);
    if (synonymKey_(answer) == right) return "near miss: synonym";
    // One of yes and no is always among the best three.
    const bool isClosed = right == "yes" || right == "no";
    for (const Candidate& candidate : subject.candidates | std::views::take(isClosed ? 0 : 3)) {
      if (synonymKey_(candidate.answer) == right) return "near miss: in the top three";
    }
  }
  return opinion.outcome == Outcome::Partly ? "partly right" : "miss";
}

QString Labeller::secondThoughtOf(const ByFacet<QString>& labels) {
  if (labels[Facet::FirstAnswer].isEmpty() || labels[Facet::RightAnswer].isEmpty()) return {};
  const auto same = [&](Facet one, Facet other) {
    return synonymKey_(labels[one]) == synonymKey_(labels[other]);
  };
  if (!same(Facet::FirstAnswer, Facet::RightAnswer))
    return same(Facet::RightAnswer, Facet::Answer) ? "changed to the model's answer"
                                                   : "changed to another answer";
  return same(Facet::FirstAnswer, Facet::Answer) ? "agreed from the start" : "kept a different answer";
}

}  // namespace radask
