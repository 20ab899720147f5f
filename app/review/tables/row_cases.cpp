#include "app/review/tables/row_cases.h"

#include <ranges>

#include "app/asking/answer_log.h"
#include "app/format.h"
#include "app/review/case_making.h"
#include "app/review/review_store.h"
#include "inference/error.h"

namespace radask {

Case RowCases::caseOf(VerdictRow& row) {
  if (auto known = row.isDeidentified() ? homecoming_.caseOf(row) : std::nullopt) return *std::move(known);
  const std::pair key(row.question.picture, row.keptPicture.path);
  if (!pictures_.contains(key)) pictures_[key] = pictureOf(row);
  Case subject = withQuestion(pictures_[key], row.question);
  const Case& stated = row.stated;
  if (subject.patientKey.isEmpty()) subject.patientKey = stated.patientKey;
  subject.reference = stated.reference;
  subject.sourceSplit = stated.sourceSplit;
  copyModelAnswer(stated, subject);
  const bool wasExported = !row.verdict.uid.isEmpty();
  return subject.candidates.empty() && !wasExported ? withKnownAnswer(std::move(subject)) : subject;
}

/// An exported row names the workspace's copy of its picture, which serves if the image no longer does.
Case RowCases::pictureOf(const VerdictRow& row) {
  const PictureName& stated = row.stated.picture;
  const QString& path = row.question.picture.path;
  const bool hasCopy = QFile::exists(row.keptPicture.path);
  if (hasCopy && (!stated.reformat.isEmpty() || !QFile::exists(path))) return fromKeptPicture(row);
  if (!stated.reformat.isEmpty())
    throw Error("This verdict is about a reformat, so it needs its kept_picture.");
  const auto rendering = row.question.picture.render();
  if (stated.fileHash.isEmpty() || stated.fileHash == rendering.name.fileHash)
    return caseAbout(workspace_, rendering);
  if (hasCopy) return fromKeptPicture(row);
  throw Error("{} is not the file that was reviewed. Restore it, or empty this row's file_hash.", path);
}

Case RowCases::fromKeptPicture(const VerdictRow& row) {
  const PictureRequest& request = row.question.picture;
  Case subject = caseAbout(workspace_, row.keptPicture.render());
  subject.picture = {request.path, row.stated.picture.fileHash, request.frameNumber(), request.chosenWindow(),
                     row.stated.picture.reformat};
  return subject;
}

Case RowCases::withKnownAnswer(Case subject) {
  const ReviewStore reviews(workspace_);
  const QString& fileHash = subject.picture.fileHash;
  if (!answersByFile_.contains(fileHash)) answersByFile_[fileHash] = AnswerLog(workspace_).answers(fileHash);
  const auto isWanted = [&](const QString& model) {
    return subject.model.isEmpty() || subject.model == model;
  };
  for (const Answer& answer : answersByFile_[fileHash] | std::views::reverse) {
    if (answer.pictureHash == subject.pictureHash && answer.question == subject.question &&
        isWanted(answer.model))
      return withAnswer(std::move(subject), answer);
  }
  if (const auto id = reviews.findQuestion(subject)) {
    const Case known = reviews.read(*id).subject;
    if (!isWanted(known.model)) return subject;
    subject.model = known.model;
    subject.candidates = known.candidates;  // enough for the store to match it
  }
  return subject;
}

}  // namespace radask
