#pragma once

#include "app/upkeep/forgetting/census.h"
#include "app/upkeep/forgetting/forgetting.h"

namespace radask::forgetting {

/// Everything in a workspace's records that is the chosen patient's.
struct Traces {
  std::vector<Person> people;  // of a folder, only if the whole folder is chosen
  QSet<QString> files;         // with the kept copies of `pictures`
  QSet<QString> folders;       // that hold those and nobody else's
  QSet<QString> fileHashes;
  QSet<QString> pictures;       // hashes, but for any that another patient's records show too
  QSet<QString> shownPictures;  // with those
  QList<qint64> answers;
  QList<qint64> cases;
  int untracedAnswers = 0;
  // These leave out what another patient has too.
  QSet<QString> patientIds;
  QSet<QString> names;
  QSet<QString> keys;

  static Traces of(Workspace& workspace, const PatientChoice& choice, const UpkeepProgress& progress);
};

}  // namespace radask::forgetting
