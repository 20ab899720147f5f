#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <QDate>
#include <QStringList>

namespace radask {

class Workspace;

struct PatientEntry {
  std::int64_t id = 0;
  QString name;  // as DICOM spells it; see readableName()
  QString patientId;
  QString sex;
  QDate birthDate;
  QString folder;  // set instead of the rest for files that name no patient or study, such as PNGs
};

struct StudyEntry {
  std::int64_t id = 0;
  PatientEntry patient;
  QString uid;
  QString description;
  QString accessionNumber;
  QDate date;
  QStringList modalities;
  int seriesCount = 0;
  int sliceCount = 0;
  bool hasReport = false;
};

/// One stack of slices to scroll through: a DICOM series, or a part of one that must be kept apart.
struct SeriesEntry {
  std::int64_t id = 0;
  std::int64_t studyId = 0;
  QString uid;
  QString modality;
  QString description;
  QString part;  // such as "localiser" or "echo 2"; empty for a whole series
  std::optional<int> number;
  int sliceCount = 0;
  QString middleFile;  // for a thumbnail

  /// The description with the part.
  [[nodiscard]] QString title() const;
};

struct StudyFilter {
  QString text;  // words that must all occur in the patient, study, series or report; case and accents aside
  QString modality;
  QDate from;
  QDate until;  // inclusive
  bool withReportOnly = false;
};

/// The studies that have been imported into a workspace. Like the workspace, it belongs to one thread.
class StudyLibrary {
 public:
  explicit StudyLibrary(Workspace& workspace) : workspace_(workspace) {}

  /// Each patient's studies together, newest first; patients by name.
  [[nodiscard]] std::vector<StudyEntry> studies(const StudyFilter& filter = {}) const;
  /// Of one study, or of all; by series number.
  [[nodiscard]] std::vector<SeriesEntry> series(std::optional<std::int64_t> studyId = {}) const;
  /// The series that holds a file, if it was imported.
  [[nodiscard]] std::optional<SeriesEntry> seriesOf(const QString& path) const;
  /// In slice order; empty if the series has been removed.
  [[nodiscard]] QStringList files(std::int64_t seriesId) const;
  /// Those that are no longer where they were. ImportMode::Locate finds them again.
  [[nodiscard]] QStringList missingFiles(std::int64_t seriesId) const;
  [[nodiscard]] QStringList modalities() const;
  /// Empty if none is attached.
  [[nodiscard]] QString report(std::int64_t studyId) const;

  // These forget. They delete no file but the workspace's own copies of what came in zips.
  void removePatient(std::int64_t patientId);
  void removeStudy(std::int64_t studyId);
  void removeSeries(std::int64_t seriesId);

 private:
  void removeImages(const QString& condition, const QVariant& value);

  Workspace& workspace_;
};

}  // namespace radask
