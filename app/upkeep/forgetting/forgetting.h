#pragma once

#include <QStringList>

#include "app/upkeep/progress.h"

namespace radask {

class Workspace;

/// Whom to forget. Whatever any field points to counts.
struct PatientChoice {
  qint64 listed = 0;          // a PatientEntry's id
  QString patientId;          // as DICOM headers or a table's patient column spell it
  QStringList paths;          // files or folders; a file that names a patient stands for all that is theirs
  bool mayBeSeveral = false;  // else `forget` refuses a choice that fits different people
};

/// Models never change, so what they have learned stays until they are deleted.
struct AffectedModels {
  QStringList learned;  // from one of the pictures, or descend from a model that did
  QStringList close;    // from a picture like one of them, such as the next slice or another window
  QStringList unknown;  // from pictures of which they have no record
};

/// What forgetting removes. Only `patients` names anybody.
struct Forgetting {
  QStringList patients;  // several if different people have the ID
  int files = 0;         // of theirs that the workspace knows of
  int images = 0;        // in the list of studies
  int ownCopies = 0;     // of files from zips or a PACS
  int answers = 0;
  int cases = 0;
  int verdicts = 0;
  int pictures = 0;
  int searchItems = 0;
  int jobs = 0;             // whose orders, logs or checkpoints tell of them
  QStringList frozenSets;   // that lose questions
  int untracedAnswers = 0;  // about files that are gone, so that nothing tells whose they are; they stay
  AffectedModels models;

  [[nodiscard]] bool isEmpty() const { return files + answers + cases + jobs == 0; }
  /// What goes, in a sentence, and what may be missed.
  [[nodiscard]] QString removals() const;
  /// A line for each kind of affected model, or one that says that there is none.
  [[nodiscard]] QString modelsText() const;
};

enum class LearnedModels { Keep, Delete };

/// Changes nothing.
Forgetting planForgetting(Workspace& workspace, const PatientChoice& choice,
                          const UpkeepProgress& progress = ignoreProgress);

/// Removes all that the workspace holds of a patient, down to the database's free pages. Files outside the
/// workspace stay. If it is interrupted, doing it again finishes it. Throws while a job is pending.
Forgetting forget(Workspace& workspace, const PatientChoice& choice,
                  LearnedModels models = LearnedModels::Keep,
                  const UpkeepProgress& progress = ignoreProgress);

}  // namespace radask
