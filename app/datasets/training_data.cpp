#include "app/datasets/training_data.h"

#include <ranges>
#include <set>

#include <opencv2/core.hpp>

#include <QHash>

#include "app/asking/side_wording.h"
#include "app/datasets/fingerprint.h"
#include "app/datasets/scoring.h"
#include "app/format.h"
#include "app/models/checksum.h"
#include "inference/error.h"

namespace radask {
namespace {

struct PictureFacts {
  std::string hash;
  cv::Mat1f fingerprint;
};
using Survey = std::map<PictureRequest, PictureFacts>;

Survey survey(const std::vector<Dataset>& datasets, const std::function<void(double)>& progress) {
  Survey pictures;
  for (const auto& dataset : datasets) {
    for (const auto& [split, questions] : dataset.splits) {
      for (const auto& question : questions) pictures.try_emplace(question.picture);
    }
  }
  QStringList failures;
  double done = 0;
  for (auto& [request, facts] : pictures) {
    progress(done++ / static_cast<double>(pictures.size()));
    try {
      const auto picture = request.render().picture;
      facts = {sha256(picture.pixels), fingerprint(picture)};
    } catch (const Error& error) {
      failures << error.what();
    }
  }
  if (!failures.isEmpty()) {
    throw Error("{} of {} pictures cannot be read:\n{}", failures.size(), pictures.size(),
                failures.mid(0, 5).join('\n'));
  }
  return pictures;
}

struct Gallery {
  std::vector<PictureRequest> requests;
  cv::Mat1f fingerprints;
};

Gallery galleryOf(const Dataset& dataset, std::initializer_list<Split> splits, const Survey& pictures) {
  Gallery gallery;
  for (const auto split : splits) {
    const auto questions = dataset.questions(split);
    for (const auto& group : groupByPicture(questions)) {
      gallery.requests.push_back(questions[group.front()].picture);
      gallery.fingerprints.push_back(pictures.at(gallery.requests.back()).fingerprint);
    }
  }
  return gallery;
}

/// Another set's test split rules out its whole study. A set's own split stands as published, even one that
/// asks new questions of its training files as VQA-RAD's does; only copies under another name are ruled out.
std::set<PictureRequest> picturesUnderTest(const Dataset& dataset, const std::vector<Dataset>& all,
                                           const Survey& pictures) {
  const auto own = galleryOf(dataset, {Split::Training, Split::Validation}, pictures);
  std::set<PictureRequest> found;
  for (const auto& other : all) {
    const auto tested = galleryOf(other, {Split::Test}, pictures);
    if (own.requests.empty() || tested.requests.empty()) continue;
    const bool isOwn = &other == &dataset;
    std::vector<cv::Point> pairs;
    cv::findNonZero(likeness(own.fingerprints, tested.fingerprints) >= (isOwn ? samePicture : sameStudy),
                    pairs);
    for (const auto& pair : pairs) {
      if (!isOwn || own.requests[pair.y].path != tested.requests[pair.x].path)
        found.insert(own.requests[pair.y]);
    }
  }
  return found;
}

/// Numbers the answers. "Left" as the image's side and "left" as the patient's are two.
class AnswerList {
 public:
  explicit AnswerList(std::vector<KnownAnswer>& answers) : answers_(answers) {
    for (int index = 0; index < std::ssize(answers); ++index) remember(index);
  }

  int learn(const Question& question) {
    const auto& label = question.answers.front();
    const auto sides = hasBareSide(label) ? question.sides : Sides::Unstated;
    if (const auto known = classes_.find({answerKey(label), sides}); known != classes_.end())
      return known->second;
    answers_.push_back({label.toStdString(), sides});
    return remember(static_cast<int>(answers_.size()) - 1);
  }

  [[nodiscard]] std::vector<int> rightFor(const Question& question) const {
    std::vector<int> indices;
    for (const auto& answer : question.answers) {
      std::ranges::copy(scoredAlike_.value(scoringKey(answer)), std::back_inserter(indices));
    }
    return indices;
  }

 private:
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

}  // namespace

TrainingData assembleTrainingData(const std::vector<Dataset>& datasets, std::vector<KnownAnswer> known,
                                  const std::function<void(double)>& progress) {
  const auto pictures = survey(datasets, progress);
  TrainingData data{.answers = std::move(known)};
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
    const auto leftOut = picturesUnderTest(dataset, datasets, pictures);
    const auto isUsable = [&](const Question& question) {
      return !leftOut.contains(question.picture) && !question.answers.front().isEmpty();
    };
    auto& source = data.sources.emplace_back(dataset.name, 0, 0, static_cast<int>(leftOut.size()));
    for (const auto& question : dataset.questions(Split::Training) | std::views::filter(isUsable)) {
      data.set.training.push_back(
          {numberOf(question.picture), question.text.toStdString(), {answers.learn(question)}});
      ++source.training;
    }
    for (const auto& question : dataset.questions(Split::Validation) | std::views::filter(isUsable)) {
      validation.push_back(&question);
      ++source.validation;
    }
  }
  if (data.set.training.empty()) throw Error("The data have no training questions.");
  if (data.answers.size() < 2)
    throw Error("Every training question has the same answer, so there is nothing to learn.");
  for (const auto* question : validation) {
    data.set.validation.push_back(
        {numberOf(question->picture), question->text.toStdString(), answers.rightFor(*question)});
  }

  std::string hashes;
  for (const auto& request : used) hashes += pictures.at(request).hash;
  data.picturesHash = sha256(hashes);
  data.set.pictures = static_cast<int>(used.size());
  data.set.loadPicture = [used = std::move(used)](int index) { return used[index].render().picture; };
  return data;
}

}  // namespace radask
