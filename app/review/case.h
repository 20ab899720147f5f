#pragma once

#include <optional>

#include "app/asking/answer.h"
#include "app/datasets/dataset.h"

namespace radask {

/// What a reviewer judges: a picture, a question, and the answer that a model gave, if one did.
struct Case {
  qint64 id = 0;  // 0 until it is stored
  PictureName picture;
  QString pictureHash;  // names its copy in the workspace
  SideLayout layout = SideLayout::Facing;
  QString patient;     // as a table names them
  QString patientKey;  // as the file's header does, hashed
  QString modality;
  QString organ;

  QString question;
  QString questionType;                // as a data set or table says
  std::optional<Candidate> reference;  // the data set's answer
  std::optional<Split> sourceSplit;    // where that data set has it

  QString model;
  QString modelHash;
  std::vector<Candidate> candidates;  // best first
  bool isCalibrated = false;
  QString withheld;  // why the model declined; a verdict is then about its best candidate

  /// Empty if no model answered.
  [[nodiscard]] QString answer() const { return candidates.empty() ? QString() : candidates.front().answer; }
};

}  // namespace radask
