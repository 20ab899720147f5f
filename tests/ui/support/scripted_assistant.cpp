#include "tests/ui/support/scripted_assistant.h"

#include <algorithm>

#include <opencv2/core.hpp>

#include <QPromise>

#include "app/format.h"
#include "inference/error.h"

namespace radask::test {

template <typename T>
QFuture<T> ScriptedAssistant::reply(T value) {
  const auto promise = std::make_shared<QPromise<T>>();
  promise->start();
  held_.emplace_back([promise, value = std::move(value), cause = failure] {
    if (cause.isEmpty()) {
      promise->addResult(value);
    } else {
      promise->setException(std::make_exception_ptr(Error("{}", cause)));
    }
    promise->finish();
  });
  if (!holding) release();
  return promise->future();
}

void ScriptedAssistant::release() {
  for (const auto& deliver : std::exchange(held_, {})) deliver();
}

void ScriptedAssistant::load() {
  ++loads;
  Q_EMIT statusChanged(
      {.stage = ModelStatus::Stage::Ready, .model = model, .detail = "CPU", .modelHash = model});
}

QFuture<Answer> ScriptedAssistant::ask(SharedRendering rendering, QString question) {
  asked.push_back(rendering);
  const Answer answer{.id = std::ssize(asked),
                      .askedAt = QDateTime::currentDateTime(),
                      .picture = rendering->name,
                      .question = question,
                      .model = model,
                      .candidates = {{.answer = "liver", .confidence = 0.8, .index = 7},
                                     {.answer = "spleen", .confidence = 0.15, .index = 3}},
                      .warnings = {"A scripted warning."},
                      .modelHash = model,
                      .withheld = withheld,
                      .isCalibrated = isCalibrated};
  if (failure.isEmpty()) recorded_.push_back(answer);
  return reply(answer);
}

QFuture<HeatMap> ScriptedAssistant::explain(SharedRendering /*rendering*/, QString /*question*/,
                                            Candidate candidate, MapOptions options) {
  explained.push_back(candidate.index);
  mapOptions = options;
  return reply(heatMap);
}

QFuture<Checks> ScriptedAssistant::check(SharedRendering /*rendering*/, QString /*question*/,
                                         Candidate /*candidate*/, HeatMap /*map*/) {
  return reply(checks);
}

QFuture<Answer> ScriptedAssistant::tryOut(SharedRendering rendering, QString /*question*/) {
  tried.push_back(std::move(rendering));
  return reply(
      Answer{.candidates = {{.answer = "spleen", .confidence = 0.6}, {.answer = "liver", .confidence = 0.3}},
             .isCalibrated = isCalibrated});
}

QFuture<double> ScriptedAssistant::score(SharedRendering rendering, QString /*question*/,
                                         Candidate /*candidate*/) {
  ++scored;
  return reply(cv::mean(rendering->picture.pixels)[0] / 255);
}

QFuture<void> ScriptedAssistant::withModel(ModelCall /*call*/) {
  return QtFuture::makeExceptionalFuture(
      std::make_exception_ptr(std::runtime_error("A script cannot search.")));
}

QFuture<std::vector<Answer>> ScriptedAssistant::history(QString fileHash) {
  auto answers = recorded_;
  std::erase_if(answers, [&fileHash](const Answer& answer) { return answer.picture.fileHash != fileHash; });
  return QtFuture::makeReadyValueFuture(std::move(answers));
}

}  // namespace radask::test
