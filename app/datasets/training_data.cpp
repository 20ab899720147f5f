#include "app/datasets/training_data.h"

#include <ranges>
#include <set>

#include <QHash>

#include "app/asking/side_wording.h"
#include "app/datasets/captions.h"
#include "app/datasets/classes.h"
#include "app/datasets/leaks.h"
#include "app/datasets/scoring.h"
#include "app/datasets/traits.h"
#include "app/format.h"
#include "app/models/checksum.h"
#include "inference/error.h"

namespace radask {
namespace {

/// Numbers the answers. "Left" as the image's side and "left" as the patient's are two.
class AnswerList {
 public:
  explicit AnswerList(std::vector<KnownAnswer>& answers) : answers_(answers) {
    for (int index = 0; index < std::ssize(answers); ++index) remember(index);
  }

  std::vector<int> learn(const Question& question, Purpose purpose) {
    std::vector<int> indices;
    for (const auto& label : question.answers.mid(0, purpose == Purpose::Labelling ? -1 : 1))
      indices.push_back(learn(label, question.sides));
    return indices;
  }

  [[nodiscard]] std::vector<int> rightFor(const Question& question) const {
    std::vector<int> indices;
    for (const auto& answer : question.answers) {
      indices.append_range(scoredAlike_.value(scoringKey(answer)));
    }
    return indices;
  }

 private:
  int learn(const QString& label, Sides ofQuestion) {
    const auto sides = hasBareSide(label) ? ofQuestion : Sides::Unstated;
    if (const auto known = classes_.find({answerKey(label), sides}); known != classes_.end())
      return known->second;
    answers_.push_back({label.toStdString(), sides});
    return remember(static_cast<int>(answers_.size()) - 1);
  }

  int remember(int index) {
    const auto label = QString::fromStdString(answers_[index].label);
    classes_.try_emplace({answerKey(label), answers_[index].sides}, index);
    scoredAlike_[scoringKey(label)].push_back(index);
    return index;
  }

  std::vector<KnownAnswer>& answers_;
  std::map<std::pair<QString, Sides>, int> classes_;
  QHash<QString, std::vector<int>> scoredAlike_;
};

void requireCaptionsToContrast(const std::vector<Dataset>& datasets) {
  std::set<QString> captions;
  for (const auto& dataset : datasets) {
    for (const auto& pair : dataset.questions(Split::Training)) captions.insert(pair.text);
  }
  if (captions.size() < 2)
    throw Error("Learning from captions takes at least two different captions whose split is train.");
  requirePictureFiles(datasets);
}

bool learnsFromCaptions(TaskKind task) {
  return task == TaskKind::Retrieval || task == TaskKind::Pretraining;
}

Dataset readFor(TaskKind task, Workspace& workspace, const QString& source) {
  if (task == TaskKind::Answering) return readDataset(workspace, source);
  if (task == TaskKind::Classifying) return readClasses(workspace, source);
  return readCaptions(workspace, source,
                      task == TaskKind::Retrieval ? CaptionUse::Search : CaptionUse::Pretraining);
}

}  // namespace

std::vector<Dataset> readTrainingSets(Workspace& workspace, const std::vector<QString>& sources,
                                      TaskKind task) {
  std::vector<Dataset> datasets;
  datasets.reserve(sources.size());
  for (const auto& source : sources) datasets.push_back(readFor(task, workspace, source));
  // Made sentences repeat, so they say little about search where there are captions to validate on.
  const auto validatesOnCaptions = [](const Dataset& dataset) {
    const auto pairs = dataset.questions(Split::Validation);
    return !pairs.empty() && pairs.front().answers.isEmpty();
  };
  if (std::ranges::any_of(datasets, validatesOnCaptions)) {
    for (auto& dataset : datasets | std::views::filter(std::not_fn(validatesOnCaptions)))
      dataset.splits.erase(Split::Validation);
  }
  return datasets;
}

void requireTrainable(const std::vector<Dataset>& datasets, TaskKind task) {
  if (learnsFromCaptions(task)) return requireCaptionsToContrast(datasets);
  std::set<QString> answers;
  for (const auto& dataset : datasets) {
    for (const auto& question : dataset.questions(Split::Training))
      answers.insert(scoringKey(question.answers.front()));
  }
  if (answers.empty())
    throw Error(
        "The data have no training questions. Add rows whose split is train, or freeze more verdicts.");
  requirePictureFiles(datasets);
  if (answers.size() == 1) {
    throw Error(
        "Every training question has the same answer, so the model would learn to give it whatever the image "
        "shows. "
        "Add examples with other answers, such as ones that it got right.");
  }
}

TrainingData assembleTrainingData(const std::vector<Dataset>& datasets, BaseModel base,
                                  const std::function<void(double)>& progress, TaskKind task) {
  requireTrainable(datasets, task);
  const auto traits = task == TaskKind::Retrieval ? std::make_optional<Traits>(datasets) : std::nullopt;
  const PictureSurvey pictures(datasets, progress);
  const auto knownAnswers = base.answers.size();
  TrainingData data{.answers = std::move(base.answers)};
  AnswerList answers(data.answers);
  std::vector<PictureRequest> used;
  std::map<PictureRequest, int> numbers;
  const auto numberOf = [&](const PictureRequest& request) {
    const auto [entry, isNew] = numbers.try_emplace(request, used.size());
    if (isNew) used.push_back(request);
    return entry->second;
  };

  std::vector<const Question*> validation;
  for (const auto& dataset : datasets) {
    const auto leftOut = pictures.underTest(dataset, datasets);
    const auto isUsable = [&](const Question& question) {
      return !leftOut.contains(question.picture) &&
             (learnsFromCaptions(task) || !question.answers.front().isEmpty());
    };
    auto& source =
        data.sources.emplace_back(dataset.name, 0, 0, static_cast<int>(dataset.questions(Split::Test).size()),
                                  static_cast<int>(leftOut.size()), dataset.isPublished);
    for (const auto& question : dataset.questions(Split::Training) | std::views::filter(isUsable)) {
      auto& example = data.set.training.emplace_back(numberOf(question.picture), question.text.toStdString());
      if (traits) example.answers = traits->of(question);
      if (!learnsFromCaptions(task)) example.answers = answers.learn(question, dataset.purpose);
      example.boxes = question.boxes;
      example.category = expertCategoryOf(question).toStdString();
      ++source.training;
    }
    for (const auto& question : dataset.questions(Split::Validation) | std::views::filter(isUsable)) {
      validation.push_back(&question);
      ++source.validation;
    }
    for (const auto& keyword : dataset.keywords) data.set.keywords.insert(keyword.toStdString());
  }
  if (data.set.training.empty() || (!learnsFromCaptions(task) && data.answers.size() < 2))
    throw Error("Too little is left to train on: the training pictures are in a test split as well.");
  for (const auto& answer : data.answers | std::views::drop(knownAnswers))
    data.newAnswers << QString::fromStdString(answer.label);

  for (const auto& request : used) data.trained.add(pictures[request].fingerprint);
  data.leaks = patientLeaks(datasets) + pictureLeaks(datasets, pictures, data.trained, "this run") +
               pictureLeaks(datasets, pictures, base.trained, base.name);
  data.trained.add(base.trained);

  for (const auto* question : validation) {
    data.set.validation.push_back(
        {numberOf(question->picture), question->text.toStdString(), answers.rightFor(*question)});
  }

  std::string hashes;
  for (const auto& request : used) {
    hashes += pictures[request].hash;
    data.set.pictureKeys.push_back(std::stoul(pictures[request].hash.substr(0, 8), nullptr, 16));
  }
  data.picturesHash = sha256(hashes);
  data.set.pictures = static_cast<int>(used.size());
  data.set.loadPicture = [used = std::move(used)](int index) { return used[index].render().picture; };
  return data;
}

}  // namespace radask
