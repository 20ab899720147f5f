#include "app/review/question_kinds.h"

#include <vector>

#include <QRegularExpression>

#include "inference/checks/question_form.h"

namespace radask {
namespace {

QRegularExpression anyOf(const QString& words) {
  return QRegularExpression("\\b(" + words + ")s?\\b", QRegularExpression::CaseInsensitiveOption);
}

}  // namespace

bool asksYesOrNo(const QString& question) {
  static const QuestionReader read({});  // yes or no does not depend on a model's answers
  return read(question.toStdString()).form == QuestionForm::YesOrNo;
}

QString typeOf(const QString& question) {
  static const std::vector<std::pair<QString, QRegularExpression>> askedInAnyForm{
      {"modality", anyOf("modality|weight(ed|ing)|t1|t2|flair|contrast|(kind|type) of (imag(e|ing)|scan)|"
                         "is (this|it) an? (ct|mri?|x-?ray|ultrasound)")},
      {"plane", anyOf("plane|axial|coronal|sagittal|projection|view|ap|pa")},
      {"count", anyOf("how many|number of")},
      {"size", anyOf("size|bigg(er|est)|larg(er|est)|small(er|est)|how (big|large)")}};
  static const std::vector<std::pair<QString, QRegularExpression>> askedOpenly{
      {"position", anyOf("where|side|located|location|lobe|hemisphere|left or right")},
      {"abnormality",
       anyOf("abnormal(ity|ities)?|disease|diagnosis|finding|lesion|pathology|alarming|wrong")},
      {"organ", anyOf("organ|body|anatomy|structure|system")}};
  const auto firstOf = [&](const auto& types, const char* otherwise) {
    for (const auto& [type, words] : types) {
      if (question.contains(words)) return type;
    }
    return QString(otherwise);
  };
  if (auto type = firstOf(askedInAnyForm, ""); !type.isEmpty()) return type;
  return asksYesOrNo(question) ? "yes/no" : firstOf(askedOpenly, "other");
}

QString findingOf(const QString& question) {
  static const QRegularExpression frame(
      "^(?:(?:is|are) there|do you see|can you see|any|"
      "does (?:the|this) (?:image|picture|scan|patient) (?:show|contain|have)|"
      "(?:is|are)(?=.* (?:present|seen|visible|shown)\\b)) "
      "(?:(?:an?|any|the|evidence of|signs? of) )*(?<finding>.+?)"
      "(?: (?:present|seen|visible|shown))?(?: (?:in|on) (?:the|this) (?:image|picture|scan|patient))?$");
  const auto words = question.toLower().remove('?').simplified();
  const auto match = frame.match(words);
  return match.hasMatch() ? match.captured("finding") : words + '?';
}

QString organIn(const QString& question) {
  static const auto organs = anyOf(
      "abdomen|aorta|bladder|bone|bowel|brain|breast|chest|colon|gallbladder|head|heart|kidney|liver|lung|"
      "neck|"
      "pancreas|pelvis|prostate|rectum|spine|spleen|stomach|trachea|uterus");
  return organs.match(question).captured(1).toLower();
}

}  // namespace radask
