#include "training/answering/lesson.h"

#include <ATen/ops/cat.h>
#include <ATen/ops/tensor.h>

#include "training/answering/calibration.h"
#include "training/answering/rewording.h"
#include "training/starting_weights.h"

namespace radask {
namespace {

constexpr std::size_t mostRows = 4096;  // of pictures, and of questions, that one lesson keeps
constexpr std::size_t fewestForLimits = 100;

template <typename Item>
std::vector<Item> thinned(const std::set<Item>& items) {
  std::vector<Item> kept;
  const auto stride = (items.size() + mostRows - 1) / mostRows;
  for (std::size_t place = 0; const auto& item : items) {
    if (place++ % stride == 0) kept.push_back(item);
  }
  return kept;
}

at::Tensor appended(const at::Tensor& rows, const at::Tensor& more) {
  return rows.defined() ? at::cat({rows, more}) : more;
}

at::Tensor pictureSignatures(std::span<const Example> examples, const PictureFeatures& pictures) {
  std::set<int> distinct;
  for (const auto& example : examples) distinct.insert(example.picture);
  std::vector<at::Tensor> rows;
  for (const int picture : thinned(distinct))
    rows.push_back(signatureOfPictures(pictures(std::array{View{picture}})));
  return at::cat(rows);
}

void limitPictures(Experience& experience, const at::Tensor& heldOut) {
  constexpr double margin = 1.33;  // users' pictures lie further out than a data set's own
  if (std::cmp_less(heldOut.size(0), fewestForLimits)) return;
  const auto rare = experience.likenessOfPictures(heldOut).quantile(0.01).item<double>();
  experience.limits.picture = 1 - margin * (1 - rare);
}

/// Validation questions mostly repeat training ones word for word, and users' do not. So the limits come from
/// questions that were asked of one picture only: how like the questions on other pictures are those?
void limitQuestions(Experience& experience, const std::vector<std::int64_t>& onlyPicture) {
  const auto owners = at::tensor(onlyPicture);
  const auto ownWords = owners.ge(0);
  if (std::cmp_less(ownWords.sum().item<std::int64_t>(), fewestForLimits)) return;
  const auto& rows = experience.questions;
  const auto likeness =
      rows.mm(rows.t()).masked_fill_(owners.unsqueeze(1).eq(owners), -1).amax(1).masked_select(ownWords);
  experience.limits.question = likeness.quantile(0.025).item<double>();
  experience.limits.questionWithNewWord = likeness.quantile(0.2).item<double>();
}

void addQuestions(Experience& experience, std::span<const Example> examples, TextFeatures& texts) {
  std::map<std::string, std::set<int>> picturesByKey;
  std::set<std::string> wordings;
  for (const auto& example : examples) {
    auto& pictures = picturesByKey[keyOf(example.question)];
    if (pictures.empty()) wordings.insert(example.question);
    pictures.insert(example.picture);
  }
  std::vector<at::Tensor> rows;
  std::vector<std::int64_t> onlyPicture;  // or -1
  for (const auto& question : thinned(wordings)) {
    rows.push_back(signatureOfQuestion(texts({&question, 1}).values));
    const auto& pictures = picturesByKey.at(keyOf(question));
    onlyPicture.push_back(pictures.size() == 1 ? *pictures.begin() : -1);
  }
  experience.questions = appended(experience.questions, at::cat(rows));
  experience.lessons.push_back({std::ssize(rows)});
  if (experience.lessons.size() == 1) limitQuestions(experience, onlyPicture);
}

void addWordsAndFindings(Experience& experience, const TrainingRun& run, const QuestionReader& reader) {
  std::map<std::string, int> misfits;  // less the fits, by question
  for (const auto& example : run.set.training) {
    const int answer = example.answers.front();
    for (const auto& word : wordsOf(example.question + ' ' + run.start.answers[answer].label)) {
      experience.stems.insert(word.stem);
    }
    for (const auto& word : wordsOf(example.question)) ++experience.wordCounts[word.text];
    if (reader.isYes(answer))
      experience.findings.addPositive(example.question, run.set.pictureKeys.at(example.picture));
    const auto reading = reader(example.question);
    const bool fits = reading.fitting.empty() ? reading.unknownOption.empty()
                                              : std::ranges::count(reading.fitting, answer) > 0;
    misfits[keyOf(example.question)] += fits ? -1 : 1;
  }
  for (const auto& [key, balance] : misfits) {
    if (balance > 0) experience.freeQuestions.insert(key);
  }
}

/// Rewordings teach words, but are no questions of their own: they would make every question seem familiar.
void addRewordingWords(Experience& experience) {
  for (const auto& word : wordsOf(rewordingWords())) {
    experience.stems.insert(word.stem);
    ++experience.wordCounts[word.text];
  }
}

}  // namespace

Experience experienceAfter(const Learner& learner, const PictureFeatures& pictures, TextFeatures& texts,
                           const at::Tensor& validationLogits) {
  const auto& run = learner.run;
  auto experience = run.start.experience.empty()
                        ? Experience{.isWhole = run.options.freshExperience || !startsWithAnswers(run)}
                        : Experience::read(run.start.experience);
  const QuestionReader reader(run.start.answers);
  addWordsAndFindings(experience, run, reader);
  if (run.options.reworded > 0 && learner.learns(Tuning::Fusion)) addRewordingWords(experience);
  addQuestions(experience, run.set.training, texts);
  experience.pictures = appended(experience.pictures, pictureSignatures(run.set.training, pictures));
  if (run.set.validation.empty()) return experience;

  // A fine-tune's few cases say less about what is strange than its parent's did.
  if (experience.lessons.size() == 1)
    limitPictures(experience, pictureSignatures(run.set.validation, pictures));
  std::vector<Reading> readings;
  readings.reserve(run.set.validation.size());
  for (const auto& example : run.set.validation)
    readings.push_back(experience.readingOf(example.question, reader));
  experience.lessons.back().temperatures = fitTemperatures(validationLogits, run.set.validation, readings);
  return experience;
}

}  // namespace radask
