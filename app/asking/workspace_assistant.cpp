#include "app/asking/workspace_assistant.h"

#include <QPromise>

#include "app/asking/answer_log.h"
#include "app/asking/answerer.h"
#include "app/asking/equivalence.h"
#include "app/format.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask {

struct WorkspaceAssistant::Worker {
  Workspace& workspace() {
    return openWorkspace ? *openWorkspace : openWorkspace.emplace(settings.workspace);
  }

  Answerer& answerer() {
    if (!loaded) throw Error("{}", failure);
    return *loaded;
  }

  /// A recorded answer may come from another model, whose answers are in another order.
  int indexOf(const Candidate& candidate) {
    const auto& answers = answerer().model().folder.answers;
    if (candidate.index >= std::ssize(answers) ||
        answers[candidate.index].label != candidate.label.toStdString()) {
      throw Error("That answer came from another model. Ask the question again.");
    }
    return candidate.index;
  }

  /// Whether another model has been made active since the last call. It then overrides --model too.
  bool noticeActivation() {
    const auto before = std::exchange(active, ModelStore(workspace()).activeName());
    if (before.isEmpty() || before == active) return false;
    settings.model.clear();
    return true;
  }

  Settings settings;
  QString active;
  std::optional<Workspace> openWorkspace;
  std::optional<Answerer> loaded;
  bool mayDownload = false;
  bool awaitsDownload = false;
  QString failure = "No model is loaded.";
};

WorkspaceAssistant::WorkspaceAssistant(Settings settings, QObject* parent)
    : Assistant(parent), worker_(std::make_unique<Worker>(std::move(settings))) {
  pool_.setMaxThreadCount(1);
  pool_.setExpiryTimeout(-1);  // the database connection and the kernels belong to that thread
  activationCheck_.setInterval(std::chrono::seconds(1));
  activationCheck_.callOnTimeout(this, [this] {
    if (pool_.activeThreadCount() > 0) return;
    submit<bool>([this] { return worker_->noticeActivation(); }).then(this, [this](bool changed) {
      if (changed) load();
    });
  });
}

WorkspaceAssistant::~WorkspaceAssistant() {
  closing_ = true;
  pool_.start([this] { worker_.reset(); });
  pool_.waitForDone();
}

template <typename Result>
QFuture<Result> WorkspaceAssistant::submit(std::function<Result()> work) {
  QPromise<Result> promise;
  promise.start();
  auto future = promise.future();
  pool_.start([promise = std::move(promise), work = std::move(work)]() mutable {
    try {
      if (!promise.isCanceled()) promise.addResult(work());
    } catch (const std::exception& error) {
      promise.setException(std::make_exception_ptr(Error("{}", error.what())));
    }
    promise.finish();
  });
  return future;
}

void WorkspaceAssistant::load() {
  activationCheck_.start();
  pool_.start([this] { loadNow(); });
}

void WorkspaceAssistant::loadNow() {
  using enum ModelStatus::Stage;
  const bool mayDownload = std::exchange(worker_->mayDownload, true);
  worker_->awaitsDownload = false;
  QString name;
  try {
    const ModelStore store(worker_->workspace());
    worker_->noticeActivation();
    name = worker_->settings.model.isEmpty() ? worker_->active : worker_->settings.model;
    Q_EMIT statusChanged({Loading, name});
    const auto runtime = settle(worker_->settings.runtime);
    auto model = store.open(name, [&](const QString& what, std::int64_t done, std::int64_t total) {
      worker_->awaitsDownload = !mayDownload;
      if (mayDownload) Q_EMIT statusChanged({Downloading, name, what, done, total});
      return mayDownload && !closing_;
    });
    Q_EMIT statusChanged({Loading, name});
    auto& answerer = worker_->loaded.emplace(std::move(model), runtime);
    // Weights are packed on first use, which should not be the user's first question.
    std::ignore = answerer.engine().answer({1, 1, 1, {0}}, "Which organ is shown?");
    const auto [device, precision, threads] = answerer.engine().runtime();
    const auto where = fmt::format("{}, {}", device == Device::Cpu ? "CPU" : "GPU", nameOf(precision));
    Q_EMIT statusChanged({.stage = Ready,
                          .model = answerer.model().name,
                          .detail = QString::fromStdString(where),
                          .modelHash = answerer.model().hash,
                          .usualMap = answerer.engine().usualMap(),
                          .purpose = answerer.model().folder.config.purpose});
  } catch (const std::exception& error) {
    worker_->loaded.reset();
    worker_->failure = worker_->awaitsDownload
                           ? "The model's encoders are not here yet. Download them on the Read page."
                           : error.what();
    Q_EMIT statusChanged({worker_->awaitsDownload ? AwaitingDownload : Failed, name, worker_->failure});
  }
}

void WorkspaceAssistant::prepare(SharedRendering rendering) {
  // Nobody waits for the result: a failure comes up again when a question is asked.
  submit<bool>([this, rendering = std::move(rendering), ticket = ++latestPreparation_] {
    if (ticket != latestPreparation_ || closing_) return false;
    worker_->answerer().engine().prepare(rendering->picture);
    return true;
  });
}

QFuture<Answer> WorkspaceAssistant::ask(SharedRendering rendering, QString question) {
  return submit<Answer>([=, this] {
    if (worker_->awaitsDownload && !closing_) loadNow();
    auto answer = worker_->answerer().ask(*rendering, question).answer;
    AnswerLog log(worker_->workspace());
    answer.pictureHash = log.keep(rendering->picture);
    answer.id = log.record(answer);
    return answer;
  });
}

QFuture<HeatMap> WorkspaceAssistant::explain(SharedRendering rendering, QString question, Candidate candidate,
                                             MapOptions options) {
  return submit<HeatMap>([=, this] {
    auto& answerer = worker_->answerer();
    return answerer.engine().explain(rendering->picture, answerer.spelled(question),
                                     worker_->indexOf(candidate), options);
  });
}

QFuture<Checks> WorkspaceAssistant::check(SharedRendering rendering, QString question, Candidate candidate,
                                          HeatMap map) {
  return submit<Checks>([=, this] {
    auto& answerer = worker_->answerer();
    const auto text = answerer.spelled(question);
    const int index = worker_->indexOf(candidate);
    return Checks{answerer.dependenceOf(question, candidate),
                  answerer.engine().checkMap(rendering->picture, text, index, map),
                  answerer.engine().weighWords(rendering->picture, text, index)};
  });
}

QFuture<Answer> WorkspaceAssistant::tryOut(SharedRendering rendering, QString question) {
  return submit<Answer>([=, this] { return worker_->answerer().ask(*rendering, question).answer; });
}

QFuture<double> WorkspaceAssistant::score(SharedRendering rendering, QString question, Candidate candidate) {
  return submit<double>([=, this] {
    const auto reply = worker_->answerer().ask(*rendering, question, std::numeric_limits<int>::max());
    const auto* same = candidateFor(candidate.answer, reply.answer.candidates);
    return same != nullptr ? same->confidence : reply.prediction.confidences[worker_->indexOf(candidate)];
  });
}

QFuture<std::vector<Answer>> WorkspaceAssistant::history(QString fileHash) {
  return submit<std::vector<Answer>>([=, this] { return AnswerLog(worker_->workspace()).answers(fileHash); });
}

QFuture<void> WorkspaceAssistant::withModel(ModelCall call) {
  return QFuture<void>(submit<bool>([this, call = std::move(call)] {
    auto& answerer = worker_->answerer();
    call(answerer.model().folder, answerer.engine().retriever());
    return true;
  }));
}

}  // namespace radask
