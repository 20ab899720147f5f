#include "app/datasets/holding_out.h"

#include <random>
#include <set>

#include <QCryptographicHash>

namespace radask {

void holdOut(Dataset& dataset, Split split, std::size_t pictures) {
  auto& training = dataset.splits[Split::Training];
  std::map<QByteArray, std::set<PictureRequest>> byPatient;
  for (const auto& question : training) {
    const auto name =
        question.patient.isEmpty() ? QFileInfo(question.picture.path).fileName() : question.patient;
    byPatient[QCryptographicHash::hash(name.toUtf8(), QCryptographicHash::Sha256)].insert(question.picture);
  }
  std::set<PictureRequest> held;
  for (auto patient = byPatient.begin(); patient != byPatient.end() && held.size() < pictures; ++patient)
    held.merge(patient->second);

  const auto isHeld = [&](const Question& question) { return held.contains(question.picture); };
  std::ranges::copy_if(training, std::back_inserter(dataset.splits[split]), isHeld);
  std::erase_if(training, isHeld);
  dataset.isSplit = true;
}

void keepFraction(Dataset& dataset, double fraction, int seed) {
  if (fraction == 1) return;
  auto& training = dataset.splits[Split::Training];
  auto pictures = groupByPicture(training);
  std::ranges::shuffle(pictures, std::mt19937(seed));
  const auto labelOf = [&](const std::vector<std::size_t>& picture) {
    return training[picture.front()].answers.value(0);
  };
  std::map<QString, double> counts, taken;
  for (const auto& picture : pictures) ++counts[labelOf(picture)];

  std::vector<Question> kept;
  for (const auto& picture : pictures) {
    const auto label = labelOf(picture);
    if (++taken[label] > std::max(1.0, std::round(fraction * counts[label]))) continue;
    for (const auto index : picture) kept.push_back(training[index]);
  }
  training = std::move(kept);
}

std::size_t leaveOut(Dataset& dataset, const QString& category) {
  const auto isOfIt = [&](const Question& each) {
    return each.category.compare(category, Qt::CaseInsensitive) == 0;
  };
  std::size_t dropped = 0;
  for (auto& [split, questions] : dataset.splits) dropped += std::erase_if(questions, isOfIt);
  return dropped;
}

}  // namespace radask
