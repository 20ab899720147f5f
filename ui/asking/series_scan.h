#pragma once

#include <memory>

#include "app/asking/assistant.h"
#include "ui/viewer/shown_stack.h"
#include "ui/viewer/slice_bar.h"

namespace radask::ui {

/// Scores one candidate answer on every slice of a stack. One slice is with the model at a time, so that a
/// new question waits for one at most.
class SeriesScan : public QObject {
  Q_OBJECT

 public:
  struct Request {
    QString question;
    Candidate candidate;
    std::optional<Window> window;
  };

  SeriesScan(Assistant& assistant, SharedStack stack, Request request);

  /// Keeps the scores so far.
  void stop();

  [[nodiscard]] const Request& request() const { return request_; }
  [[nodiscard]] const SliceScores& scores() const { return scores_; }
  [[nodiscard]] bool isRunning() const { return run_ != nullptr; }
  /// Why the last slice that failed has no score.
  [[nodiscard]] const QString& failure() const { return failure_; }

 Q_SIGNALS:
  void changed();

 private:
  void score(int slice);
  void moveOnFrom(int slice);

  Assistant& assistant_;
  SharedStack stack_;
  Request request_;
  SliceScores scores_;
  QString failure_;
  std::unique_ptr<QObject> run_ = std::make_unique<QObject>();  // owns the step under way
};

}  // namespace radask::ui
