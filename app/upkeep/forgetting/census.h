#pragma once

#include <functional>
#include <vector>

#include <QSet>
#include <QStringList>

#include "app/upkeep/forgetting/training_files.h"

namespace radask::forgetting {

/// Told apart as the list of studies does. Files that name nobody are one such person for each folder.
struct Person {
  qint64 listed = 0;  // a PatientEntry's id; 0 if no study of theirs is listed
  QString patientId;
  QString name;
  QString folder;      // set if they are no more than that
  QSet<QString> keys;  // that cases about their files have
  QStringList files;
};

/// Whose each file is that a workspace knows of: listed, asked about, indexed, trained on, or copied into it.
struct Census {
  std::vector<Person> people;
  QStringList unreadable;  // and not listed, so that nothing tells whose they are
  TrainingFiles trainedOn;

  /// The files at or under `alsoPaths` count as known.
  static Census of(Workspace& workspace, const QStringList& alsoPaths,
                   const std::function<void(double)>& progress);
  /// The folders above those files that hold no other known file.
  [[nodiscard]] QSet<QString> foldersOnlyOf(const QSet<QString>& files) const;
};

}  // namespace radask::forgetting
