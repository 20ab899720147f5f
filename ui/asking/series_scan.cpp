#include "ui/asking/series_scan.h"

#include "ui/asking/with_rendering.h"

namespace radask::ui {

SeriesScan::SeriesScan(Assistant& assistant, SharedStack stack, Request request)
    : assistant_(assistant), stack_(std::move(stack)), request_(std::move(request)), scores_(stack_->size()) {
  score(0);
}

void SeriesScan::stop() {
  run_.reset();
  Q_EMIT changed();
}

void SeriesScan::score(int slice) {
  const auto keep = [this, slice](double confidence) {
    scores_[slice] = confidence;
    moveOnFrom(slice);
  };
  const auto fail = [this, slice](const QString& cause) {
    failure_ = cause;
    moveOnFrom(slice);
  };
  const auto submit = [this, keep, fail](const SharedRendering& rendering) {
    whenDone(assistant_.score(rendering, request_.question, request_.candidate), run_.get(), keep, fail);
  };
  withRendering(stack_, slice, request_.window, run_.get(), submit, fail);
}

void SeriesScan::moveOnFrom(int slice) {
  if (slice + 1 == stack_->size()) return stop();
  score(slice + 1);
  Q_EMIT changed();
}

}  // namespace radask::ui
