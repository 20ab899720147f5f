#include "ui/asking/explanation.h"

#include <QtConcurrentRun>

#include "ui/asking/with_rendering.h"
#include "ui/viewer/viewport.h"

namespace radask::ui {

Explanation::Explanation(Assistant& assistant, Viewport& viewport, const Exchange& exchange,
                         Candidate candidate, const MapOptions& options)
    : assistant_(assistant),
      viewport_(viewport),
      question_(exchange.question),
      slice_(exchange.slice),
      candidate_(std::move(candidate)) {
  const auto submit = [this, options](const SharedRendering& rendering) {
    rendering_ = rendering;
    auto map = assistant_.explain(rendering, question_, candidate_, options);
    connect(this, &QObject::destroyed, [map]() mutable { map.cancel(); });  // occlusion takes seconds
    whenDone(map, this, std::bind_front(&Explanation::show, this), onFailure());
  };
  withRendering(viewport.stack(), slice_, exchange.window, this, submit, onFailure());
}

std::function<void(const QString&)> Explanation::onFailure() {
  return [this](const QString& cause) {
    failure_ = cause;
    Q_EMIT changed();
  };
}

void Explanation::show(const HeatMap& map) {
  viewport_.view().edit([&](ViewState& view) { view.heat = {slice_, std::make_shared<const HeatMap>(map)}; });
  const auto keep = [this](const Checks& checks) {
    checks_ = checks;
    Q_EMIT checked(checks);
    Q_EMIT changed();
  };
  whenDone(assistant_.check(rendering_, question_, candidate_, map), this, keep, onFailure());
  Q_EMIT changed();
}

void Explanation::tryOut(const WhatIf& change) {
  const auto keep = [this, change](const Answer& answer) {
    trial_ = {change, answer};
    Q_EMIT changed();
  };
  const auto submit = [this, keep](const SharedRendering& changedPicture) {
    whenDone(assistant_.tryOut(changedPicture, question_), this, keep, onFailure());
  };
  const auto apply = [change, rendering = rendering_] {
    return std::make_shared<const Rendering>(change.appliedTo(*rendering));
  };
  whenDone(QtConcurrent::run(apply), this, submit, onFailure());
}

}  // namespace radask::ui
