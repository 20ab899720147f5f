#include "app/review/own_question.h"

#include "app/asking/answerer.h"
#include "app/review/review_store.h"
#include "inference/error.h"

namespace radask {

qint64 recordOwnQuestion(Workspace& workspace, const Case& sibling, const QString& question,
                         const QString& answer, const QString& reviewer) {
  Answerer::checkQuestion(question);
  if (answer.trimmed().isEmpty()) throw Error("Give the question's answer too.");
  const Case subject{.picture = sibling.picture,
                     .pictureHash = sibling.pictureHash,
                     .layout = sibling.layout,
                     .patient = sibling.patient,
                     .patientKey = sibling.patientKey,
                     .modality = sibling.modality,
                     .organ = sibling.organ,
                     .question = question.simplified(),
                     .sourceSplit = sibling.sourceSplit};
  const Verdict verdict{
      .reviewer = reviewer, .opinion = {Outcome::Correct, answer}, .picking = Picking::Written};
  return ReviewStore(workspace).record(subject, verdict).subject.id;
}

}  // namespace radask
