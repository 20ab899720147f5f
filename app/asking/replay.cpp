#include "app/asking/replay.h"

#include "app/asking/answer_log.h"
#include "app/asking/answerer.h"
#include "app/asking/equivalence.h"
#include "app/datasets/question.h"
#include "app/worded.h"

namespace radask {
namespace {

QStringList differencesBetween(const Answer& then, const Answer& now) {
  constexpr double rounding = 0.005;
  QStringList found;
  if (then.withheld != now.withheld) {
    const auto state = [](const Answer& answer) {
      return answer.withheld.isEmpty() ? "given" : "withheld (" + answer.withheld + ')';
    };
    found << worded("The answer was {} and is now {}.", state(then), state(now));
  }
  if (!saysTheSame(then.candidates.front().answer, now.candidates.front().answer))
    found << worded("The best candidate was “{}” and is now “{}”.", then.candidates.front().answer,
                    now.candidates.front().answer);
  for (const auto& candidate : then.candidates) {
    const auto* same = candidateFor(candidate.answer, now.candidates);
    const double confidence = same == nullptr ? 0 : same->confidence;
    if (std::abs(confidence - candidate.confidence) > rounding)
      found << worded("“{}” had {:.3f} and now has {:.3f}.", candidate.answer, candidate.confidence,
                      confidence);
  }
  return found;
}

QStringList changesBetween(const Answer& then, const Answer& now) {
  QStringList found;
  if (then.modelHash != now.modelHash)
    found << worded("The model was {} ({}) and is now {} ({}).", then.model, then.modelHash.left(8),
                    now.model, now.modelHash.left(8));
  if (then.precision != now.precision)
    found << worded("The precision was {} and is now {}.", then.precision, now.precision);
  if (then.version != now.version) found << worded("radask was {} and is now {}.", then.version, now.version);
  return found;
}

}  // namespace

Replay replay(Workspace& workspace, std::int64_t id, const Settings& settings,
              const DownloadWatcher& watcher) {
  const AnswerLog log(workspace);
  const auto then = log.find(id);
  auto runtime = settings.runtime;
  for (const auto precision : precisions) {
    if (runtime.precision == Precision::Auto && then.precision.toStdString() == nameOf(precision))
      runtime.precision = precision;
  }
  Answerer answerer(
      ModelStore(workspace).open(settings.model.isEmpty() ? then.model : settings.model, watcher), runtime);

  // The kept picture no longer says how its sides lie, but the record's wording does.
  auto rendering = PictureRequest{log.picturePath(then.pictureHash)}.render();
  rendering.name = then.picture;
  std::optional<Replay> closest;
  for (const auto layout : {SideLayout::Facing, SideLayout::Unrelated}) {
    rendering.sides = layout;
    const auto now = answerer.ask(rendering, then.question, std::numeric_limits<int>::max()).answer;
    Replay attempt{now, differencesBetween(then, now), changesBetween(then, now)};
    if (!closest || attempt.differences.size() < closest->differences.size()) closest = std::move(attempt);
  }
  auto& answer = closest->answer;
  answer.id = id;
  answer.pictureHash = then.pictureHash;
  answer.candidates.resize(std::min(answer.candidates.size(), then.candidates.size()));
  return *closest;
}

}  // namespace radask
