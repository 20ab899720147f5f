#include "app/review/case_making.h"

#include "app/asking/answer_log.h"
#include "app/asking/side_wording.h"
#include "app/imaging/image_file.h"
#include "app/models/checksum.h"
#include "app/studies/slices/reformat_stack.h"
#include "inference/error.h"

namespace radask {
namespace {

void addHeader(Case& subject, const ImageInfo& info) {
  // Without an ID, one study is all that is known to be one patient's.
  subject.patientKey = patientKeyOf(info.patientId.isEmpty() ? info.studyUid : info.patientId);
  subject.modality = info.modality;
  subject.organ = info.bodyPart.toLower();
}

}  // namespace

QString patientKeyOf(const QString& id) {
  if (id.isEmpty()) return {};
  auto plain = id.normalized(QString::NormalizationForm_KC).toCaseFolded().simplified();
  while (plain.startsWith('0')) plain.removeFirst();
  return 'p' + QString::fromStdString(sha256(plain.toUtf8())).left(16);
}

QStringList patientKeysOf(const Case& subject) {
  QStringList keys{patientKeyOf(subject.patient), subject.patientKey};
  keys.removeAll(QString());
  return keys;
}

Case caseAbout(Workspace& workspace, const Rendering& rendering) {
  Case subject{.picture = rendering.name,
               .pictureHash = AnswerLog(workspace).keep(rendering.picture),
               .layout = rendering.sides};
  addHeader(subject, ImageFile::readHeader(rendering.name.path).info);
  return subject;
}

Case caseAbout(const Answer& answer) {
  Case subject{.picture = answer.picture, .pictureHash = answer.pictureHash};
  const auto plane = reformatPlane(answer.picture);
  if (plane == Plane::Sagittal) subject.layout = SideLayout::Unrelated;
  try {
    const auto file = openUnchanged(answer.picture);
    addHeader(subject, file->info());
    if (!plane && file->info().isDicom) subject.layout = sideLayout(file->frame(answer.picture.frame));
  } catch (const Error&) {
    return subject;  // the kept picture is enough to judge it by
  }
  return subject;
}

Case withQuestion(Case subject, const Question& question) {
  subject.question = question.text;
  subject.questionType = question.category;
  subject.patient = question.patient;
  if (!question.modality.isEmpty()) subject.modality = question.modality;
  if (!question.organ.isEmpty()) subject.organ = question.organ;
  if (const auto label = question.answers.value(0); !label.isEmpty()) {
    subject.reference = {wordAnswer({label.toStdString(), question.sides}, subject.layout), label};
  }
  return subject;
}

Case withAnswer(Case subject, const Answer& answer) {
  subject.question = answer.question;
  copyModelAnswer(answer, subject);
  return subject;
}

PictureRequest keptPicture(Workspace& workspace, const Case& subject) {
  return {.path = AnswerLog(workspace).picturePath(subject.pictureHash), .layout = subject.layout};
}

}  // namespace radask
