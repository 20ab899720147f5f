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
  Q_EMIT statusChanged({.stage = ModelStatus::Stage::Ready, .model = model, .detail = "CPU"});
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
                      .warnings = {"A scripted warning."}};
  if (failure.isEmpty()) recorded_.push_back(answer);
  return reply(answer);
}

QFuture<HeatMap> ScriptedAssistant::explain(SharedRendering /*rendering*/, QString /*question*/,
                                            Candidate candidate) {
  explained.push_back(candidate.index);
  return reply(heatMap);
}

QFuture<double> ScriptedAssistant::score(SharedRendering rendering, QString /*question*/,
                                         Candidate /*candidate*/) {
  ++scored;
  return reply(cv::mean(rendering->picture.pixels)[0] / 255);
}

QFuture<std::vector<Answer>> ScriptedAssistant::history(QString fileHash) {
  auto answers = recorded_;
  std::erase_if(answers, [&fileHash](const Answer& answer) { return answer.picture.fileHash != fileHash; });
  return QtFuture::makeReadyValueFuture(std::move(answers));
}

}  // namespace radask::test
