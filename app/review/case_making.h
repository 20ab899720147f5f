#pragma once

#include "app/review/case.h"

namespace radask {

/// Stands for a patient's ID without showing it. Case and leading zeros, which spreadsheets drop, make no
/// difference.
QString patientKeyOf(const QString& id);

/// Those of the table's patient and of the header's, as far as they are known.
QStringList patientKeysOf(const Case& subject);

/// A case with no question yet. The picture is kept in the workspace.
Case caseAbout(Workspace& workspace, const Rendering& rendering);
/// Likewise for the picture behind a recorded answer. If its file is gone or changed, less is known of it.
Case caseAbout(const Answer& answer);

/// Adds the question, and what its table or data set says.
Case withQuestion(Case subject, const Question& question);

/// Takes which model answered, and how, from an Answer or another Case.
void copyModelAnswer(const auto& from, Case& to) {
  to.model = from.model;
  to.modelHash = from.modelHash;
  to.candidates = from.candidates;
  to.isCalibrated = from.isCalibrated;
  to.withheld = from.withheld;
}

/// Adds the question, and what the model answered.
Case withAnswer(Case subject, const Answer& answer);

/// Asks for the exact picture of a case, whatever has become of its file.
PictureRequest keptPicture(Workspace& workspace, const Case& subject);

}  // namespace radask
