#include "inference/checks/judge.h"

#include <algorithm>
#include <cmath>

#include "inference/engine/pixels.h"
#include "inference/text/equivalence.h"

namespace radask {
namespace {

/// The square's grey levels, less its padding.
at::Tensor contentOf(const Square& square) {
  const auto inside = [](const at::Tensor& levels, int axis, double start, double length) {
    const auto cell = [&](double share) {
      return std::lround((share - start) / length * static_cast<double>(levels.size(axis)));
    };
    return levels.slice(axis, std::max(0L, cell(0)), cell(1));
  };
  const auto& [left, top, width, height] = square.region;
  return inside(inside(toTensor(square.picture).to(at::kFloat).mean(0), 0, top, height), 1, left, width);
}

/// Anatomy is smooth at this scale, so pixels two apart are alike. In noise they are not.
std::optional<Doubt> doubtPixels(const at::Tensor& levels) {
  const auto centred = levels.sub(levels.mean());
  const auto variance = centred.square().mean().item<double>();
  if (variance < 0.25) return Doubt{Doubt::Kind::BlankPicture};
  const auto covariance = [&](int axis) {
    return centred.slice(axis, 2).mul(centred.slice(axis, 0, -2)).mean();
  };
  if (covariance(0).maximum(covariance(1)).item<double>() < 0.2 * variance)
    return Doubt{Doubt::Kind::NoisePicture};
  return {};
}

/// Such questions are worded much like those that the model knows, but no picture answers them.
bool asksBeyondThePicture(std::string_view question) {
  static const WordList subjects(
      "who prognosis survival survive live die dose dosage prescribe drug medication cost insurance address "
      "birth born history laboratory allergy allergic");
  const auto key = keyOf(question);
  const auto mentions = [&](const char* phrase) { return key.contains(keyOf(phrase)); };
  return std::ranges::any_of(wordsOf(question), [](const Word& word) { return subjects.has(word); }) ||
         std::ranges::any_of(
             std::array{"patient's name", "name of the patient", "blood type", "blood pressure"}, mentions);
}

}  // namespace

Judge::Judge(const ModelFolder& folder)
    : readsQuestions_(folder.config.purpose == Purpose::Answering), reader_(folder.answers) {
  if (!folder.experience.empty()) experience_ = Experience::read(folder.experience);
  if (!joinsSynonyms(folder.config)) return;
  for (const auto& answer : folder.answers)
    meanings_.emplace_back(equivalenceKey(answer.label), answer.sides);
}

std::vector<int> Judge::synonymsOf(int answer) const {
  if (meanings_.empty()) return {answer};
  std::vector<int> synonyms;
  for (int other = 0; other < std::ssize(meanings_); ++other) {
    if (meanings_[other] == meanings_[answer]) synonyms.push_back(other);
  }
  return synonyms;
}

Reading Judge::read(std::string_view question) const {
  if (!readsQuestions_) return {};
  return experience_ ? experience_->readingOf(question, reader_) : reader_(question);
}

std::optional<Doubt> Judge::doubtPicture(const Square& square, const at::Tensor& tokens) const {
  // A model that never set a limit, such as an imported one, is not known to have learned from anatomy.
  if (!knowsAllItLearned() || experience_->limits.picture < 0) return {};
  if (auto doubt = doubtPixels(contentOf(square))) return doubt;
  const auto likeness = experience_->likenessOfPictures(signatureOfPictures(tokens)).item<double>();
  return likeness < experience_->limits.picture ? std::optional(Doubt{Doubt::Kind::StrangePicture})
                                                : std::nullopt;
}

Judge::Ruling Judge::weighQuestion(std::string_view question, const Reading& reading,
                                   const at::Tensor& tokens, int best) const {
  if (!readsQuestions_) return {};
  // A "no" is as dangerous when the wording did not call for it.
  const bool isYesOrNo = reading.form == QuestionForm::YesOrNo || reader_.isYesOrNo(best);
  const auto finding = isYesOrNo ? findingIn(question) : Words();
  Ruling ruling{.hasUncountedFinding = !finding.empty() && !knowsAllItLearned()};
  if (experience_) {
    const auto likeness = experience_->questions.mv(signatureOfQuestion(tokens)[0]);
    ruling.temperature = temperatureFor(likeness, reading.form);
    if (knowsAllItLearned()) ruling.doubt = doubtQuestion(question, finding, likeness.max().item<double>());
  }
  if (!ruling.doubt && !reading.unknownOption.empty())
    ruling.doubt = {Doubt::Kind::UnknownOption, reading.unknownOption};
  return ruling;
}

/// That of the latest lesson with a question about as like this one as any.
std::optional<double> Judge::temperatureFor(const at::Tensor& likeness, QuestionForm form) const {
  constexpr double tie = 0.02;
  const double enough = (knowsAllItLearned() ? likeness.max().item<double>() : 1) - tie;
  std::optional<double> temperature;
  std::int64_t first = 0;
  for (const auto& [questions, temperatures] : experience_->lessons) {
    if (likeness.narrow(0, std::exchange(first, first + questions), questions).max().item<double>() < enough)
      continue;
    temperature.reset();
    if (!temperatures.empty()) temperature = temperatures.at(static_cast<std::size_t>(form));
  }
  return temperature;
}

std::optional<Doubt> Judge::doubtQuestion(std::string_view question, const Words& finding,
                                          double likeness) const {
  const auto& limits = experience_->limits;
  const auto isNew = [&](const Word& word) { return !experience_->stems.contains(word.stem); };
  const bool hasNewWord = std::ranges::any_of(wordsOf(question), isNew);
  constexpr double taught = 0.9;
  if (likeness < taught && asksBeyondThePicture(question)) return Doubt{Doubt::Kind::StrangeQuestion};
  const int positives = experience_->findings.positivesFor(finding);
  // The count says more than "strange", unless the question is not about radiology at all.
  const bool isOffTopic = hasNewWord && likeness < limits.question;
  if (!finding.empty() && positives < Doubt::fewestPositives && !isOffTopic) {
    std::string subject;
    for (const auto& word : finding) subject += (subject.empty() ? "" : " ") + word.text;
    return Doubt{Doubt::Kind::RareFinding, subject, positives};
  }
  if (likeness < (hasNewWord ? limits.questionWithNewWord : limits.question))
    return Doubt{Doubt::Kind::StrangeQuestion};
  return {};
}

}  // namespace radask
