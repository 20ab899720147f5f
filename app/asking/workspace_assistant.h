#pragma once

#include <atomic>

#include <QThreadPool>
#include <QTimer>

#include "app/asking/assistant.h"
#include "app/settings.h"

namespace radask {

/// The Assistant that runs a real model and records its answers. It follows the workspace's active model.
class WorkspaceAssistant : public Assistant {
  Q_OBJECT

 public:
  explicit WorkspaceAssistant(Settings settings, QObject* parent = nullptr);
  /// Stops a download, and answers the questions already asked.
  ~WorkspaceAssistant() override;

  void load() override;
  void prepare(SharedRendering rendering) override;
  QFuture<Answer> ask(SharedRendering rendering, QString question) override;
  QFuture<HeatMap> explain(SharedRendering rendering, QString question, Candidate candidate,
                           MapOptions options) override;
  QFuture<Checks> check(SharedRendering rendering, QString question, Candidate candidate,
                        HeatMap map) override;
  QFuture<Answer> tryOut(SharedRendering rendering, QString question) override;
  QFuture<double> score(SharedRendering rendering, QString question, Candidate candidate) override;
  QFuture<std::vector<Answer>> history(QString fileHash) override;
  QFuture<void> withModel(ModelCall call) override;

 private:
  struct Worker;

  template <typename Result>
  QFuture<Result> submit(std::function<Result()> work);

  /// On the pool's thread.
  void loadNow();

  std::unique_ptr<Worker> worker_;  // used on the pool's one thread only
  QThreadPool pool_;
  QTimer activationCheck_;
  std::atomic<int> latestPreparation_ = 0;
  std::atomic<bool> closing_ = false;
};

}  // namespace radask
