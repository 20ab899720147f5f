#include "app/datasets/leaks.h"

#include <QSet>

#include "app/worded.h"

namespace radask {
namespace {

QSet<QString> patientsOf(std::span<const Question> questions) {
  QSet<QString> patients;
  for (const auto& question : questions) patients << question.patient;
  patients.remove({});
  return patients;
}

}  // namespace

QStringList pictureLeaks(const std::vector<Dataset>& datasets, const PictureSurvey& survey,
                         const TrainedPictures& trained, const QString& learner) {
  QStringList leaks;
  for (const auto& dataset : datasets) {
    for (const auto split : {Split::Validation, Split::Test}) {
      OverlapCounts counts;
      for (const auto& picture : picturesIn(dataset, {split}))
        counts.count(trained.overlapWith(survey[picture].fingerprint));
      leaks << counts.text(learner, worded("{} pictures of {}", nameOf(split), dataset.name));
    }
  }
  leaks << OverlapCounts{.complete = trained.isComplete()}.text(learner, {});
  leaks.removeAll(QString());
  return leaks;
}

QStringList patientLeaks(const std::vector<Dataset>& datasets) {
  QSet<QString> training;
  for (const auto& dataset : datasets) training += patientsOf(dataset.questions(Split::Training));
  QStringList leaks;
  for (const auto& dataset : datasets) {
    for (const auto split : {Split::Validation, Split::Test}) {
      const auto patients = patientsOf(dataset.questions(split));
      if (const auto shared = (patients & training).size(); shared > 0) {
        leaks << worded("{} of {} {} patients of {} also have training questions.", shared, patients.size(),
                        nameOf(split), dataset.name);
      }
    }
  }
  return leaks;
}

}  // namespace radask
