#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <QFuture>
#include <QObject>

#include "app/asking/answer.h"
#include "app/asking/answer_checks.h"
#include "app/search/model_access.h"
#include "inference/models/config.h"

namespace radask {

struct ModelStatus {
  enum class Stage { Loading, AwaitingDownload, Downloading, Ready, Failed };
  Stage stage = Stage::Loading;
  QString model;
  QString detail;  // what is downloading, where the model runs ("CPU, bf16"), or why it failed
  std::int64_t bytesDone = 0;
  std::int64_t bytesTotal = 0;
  // Once it is ready.
  QString modelHash;
  MapMethod usualMap = MapMethod::GradCam;
  Purpose purpose = Purpose::Answering;
};

/// What follows an answer's map.
struct Checks {
  Dependence dependence;
  MapCheck map;
  std::vector<WordWeight> words;
};

using SharedRendering = std::shared_ptr<const Rendering>;

/// The window's way to the model. No call waits; work runs in order on one thread, and what is asked while
/// the model loads is done afterwards. A failure reaches the future as an Error.
class Assistant : public QObject {
  Q_OBJECT

 public:
  using QObject::QObject;

  /// Loads the model. The first call is the window's own, so it downloads nothing; a later one, or a
  /// question, does.
  virtual void load() = 0;
  /// Encodes a picture ahead of its first question. A later call replaces one that has not started.
  virtual void prepare(SharedRendering rendering) = 0;
  /// Answers, and records the answer in the workspace.
  virtual QFuture<Answer> ask(SharedRendering rendering, QString question) = 0;
  virtual QFuture<HeatMap> explain(SharedRendering rendering, QString question, Candidate candidate,
                                   MapOptions options) = 0;
  virtual QFuture<Checks> check(SharedRendering rendering, QString question, Candidate candidate,
                                HeatMap map) = 0;
  /// Answers, and records nothing.
  virtual QFuture<Answer> tryOut(SharedRendering rendering, QString question) = 0;
  /// The model's confidence in one candidate on another picture. Nothing is recorded.
  virtual QFuture<double> score(SharedRendering rendering, QString question, Candidate candidate) = 0;
  /// The answers recorded for a file, oldest first.
  virtual QFuture<std::vector<Answer>> history(QString fileHash) = 0;
  /// Lends the model to search, so that there is one copy of it and of each encoded picture.
  virtual QFuture<void> withModel(ModelCall call) = 0;

 Q_SIGNALS:
  void statusChanged(const radask::ModelStatus& status);
};

}  // namespace radask
