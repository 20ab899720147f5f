#include "app/review/meaning.h"

#include <QRegularExpression>

#include "app/asking/side_wording.h"
#include "app/datasets/scoring.h"
#include "app/review/question_kinds.h"

namespace radask {
namespace {

bool namesSide(const QString& answer) {
  return answer.contains("left", Qt::CaseInsensitive) || answer.contains("right", Qt::CaseInsensitive);
}

/// The patient's side says it already.
QString withoutImageSide(QString answer) {
  return answer.remove(" (image left)", Qt::CaseInsensitive).remove(" (image right)", Qt::CaseInsensitive);
}

const QHash<QString, QString>& synonyms() {
  static const QHash<QString, QString> table{{"computed tomography", "ct"},
                                             {"cat scan", "ct"},
                                             {"ct scan", "ct"},
                                             {"magnetic resonance imaging", "mri"},
                                             {"magnetic resonance", "mri"},
                                             {"mr", "mri"},
                                             {"x ray", "xray"},
                                             {"xr", "xray"},
                                             {"radiograph", "xray"},
                                             {"plain film", "xray"},
                                             {"us", "ultrasound"},
                                             {"sonography", "ultrasound"},
                                             {"transverse", "axial"},
                                             {"posteroanterior", "pa"},
                                             {"anteroposterior", "ap"},
                                             {"thorax", "chest"},
                                             {"cardiac", "heart"},
                                             {"hepatic", "liver"},
                                             {"pulmonary", "lung"},
                                             {"renal", "kidney"},
                                             {"cerebral", "brain"},
                                             {"intestine", "bowel"},
                                             {"enlarged heart", "cardiomegaly"},
                                             {"bleed", "hemorrhage"},
                                             {"haemorrhage", "hemorrhage"},
                                             {"oedema", "edema"},
                                             {"oesophagus", "esophagus"},
                                             {"tumour", "tumor"},
                                             {"neoplasm", "tumor"},
                                             {"infarction", "infarct"}};
  return table;
}

}  // namespace

KnownAnswer meaningOf(const Case& subject, const QString& answer) {
  if (!namesSide(answer)) return {answer.toStdString(), Sides::Patient};
  auto offered = subject.candidates;
  if (subject.reference) offered.push_back(*subject.reference);
  for (const Candidate& candidate : offered) {
    for (const Sides sides : {Sides::Patient, Sides::Image, Sides::Unstated}) {
      const KnownAnswer known{candidate.label.toStdString(), sides};
      if (candidate.answer == answer && wordAnswer(known, subject.layout) == answer) return known;
    }
  }
  static const QRegularExpression owned("^(?:(?<image>image)|patient)(?:['’]?s)? (?<rest>.+)",
                                        QRegularExpression::CaseInsensitiveOption);
  const auto match = owned.match(withoutImageSide(answer));
  if (!hasBareSide(match.captured("rest"))) return {answer.toStdString(), Sides::Patient};
  return {match.captured("rest").toStdString(), match.hasCaptured("image") ? Sides::Image : Sides::Patient};
}

QString plainly(const Case& subject, const QString& answer) {
  return namesSide(answer) ? wordAnswer(meaningOf(subject, answer), subject.layout) : answer;
}

QString meaningKey(QString answer) { return scoringKey(withoutImageSide(std::move(answer))); }

QString synonymKey(const QString& answer) {
  constexpr qsizetype longestPhrase = 3;
  auto words = meaningKey(answer).split(' ');
  QStringList plain;
  while (!words.isEmpty()) {
    auto length = std::min(longestPhrase, words.size());
    while (length > 1 && !synonyms().contains(words.first(length).join(' '))) --length;
    auto phrase = words.first(length).join(' ');
    if (phrase.size() > 3 && phrase.endsWith('s') && !synonyms().contains(phrase)) phrase.chop(1);
    phrase = synonyms().value(phrase, phrase);
    plain << (phrase.size() > 3 && phrase.endsWith('s') ? phrase.chopped(1) : phrase);
    words.remove(0, length);
  }
  plain.sort();
  return plain.join(' ');
}

QString rightAnswerOf(const Case& subject, const Opinion& opinion) {
  if (opinion.outcome != Outcome::Correct && !isFailure(opinion.outcome)) return {};
  if (!opinion.rightAnswer.isEmpty()) return opinion.rightAnswer;
  if (opinion.outcome == Outcome::Correct) return subject.answer();

  const auto given = meaningKey(subject.answer());
  if (opinion.outcome == Outcome::Wrong && (given == "yes" || given == "no") && asksYesOrNo(subject.question))
    return given == "yes" ? "no" : "yes";
  const bool referenceHolds =
      subject.reference && opinion.cause != wrongReference && meaningKey(subject.reference->answer) != given;
  return referenceHolds ? subject.reference->answer : QString();
}

}  // namespace radask
