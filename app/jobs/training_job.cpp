#include "app/jobs/training_job.h"

#include "app/evaluation/comparison_job.h"
#include "app/format.h"
#include "app/jobs/masked_samples.h"
#include "app/jobs/measure_text.h"
#include "app/jobs/running_job.h"
#include "app/jobs/training_curves.h"
#include "app/jobs/training_plan.h"
#include "app/jobs/training_setup.h"
#include "app/jobs/worker.h"
#include "app/models/checksum.h"
#include "app/models/model_facts.h"
#include "app/paths.h"
#include "app/workspace/workspace.h"
#include "inference/json_file.h"
#include "inference/models/config_json.h"
#include "training/options_json.h"

namespace radask {
namespace {

/// Runs on the same pictures and image encoder share their features.
Path featureCacheFor(const TrainingRun& run, const TrainingData& data, const Workspace& workspace) {
  Json identity{data.picturesHash, run.start.config.imageEncoder, run.start.config.patchPooling,
                rememberedSha256(run.start.imageEncoder.file, workspace.folder("cache/checksums")),
                nameOf(run.runtime.precision)};
  if (run.start.config.mmbert) identity.push_back(run.start.config.mmbert->tapSide);
  if (run.options.distortion != Distortion()) identity.push_back(run.options.distortion);
  if (!run.start.adapters.empty()) identity.push_back(sha256(readFile(run.start.adapters)));
  return toPath(workspace.folder("cache/features/" + QString::fromStdString(sha256(identity.dump()))).path());
}

/// A table may have been edited while the job was interrupted, and its checkpoint knows only sizes.
void requireDataAsAtTheStart(const RunningJob& job, const TrainingData& data) {
  Json identity{data.picturesHash};
  for (const auto& answer : data.answers) identity.push_back(answer.label);
  for (const auto& example : data.set.training)
    identity.push_back({example.picture, example.question, example.answers});
  const auto hash = sha256(identity.dump());
  const auto note = toPath(job.folder().filePath("data.sha256"));
  if (std::filesystem::exists(note) && readFile(note) != hash)
    throw Error("The data have changed since this job began. Restore them, or start a new run.");
  writeFile(note, hash);
}

Json cardOf(const TrainingSetup& setup, const TrainingResult& result) {
  const auto& [parent, data, run] = setup;
  auto sources = Json::array();
  for (const auto& source : data.sources) {
    sources.push_back({{"name", source.name},
                       {"published", source.isPublished},
                       {"trainingQuestions", source.training},
                       {"validationQuestions", source.validation},
                       {"picturesLeftOut", source.leftOutPictures}});
  }
  Json card{{"data", sources},
            {"seed", run.options.seed},
            {"steps", result.steps},
            {"epochKept", result.bestEpoch},
            {"trainingSeconds", std::lround(result.seconds)},
            {"device", nameOf(result.runtime.device)},
            {"precision", nameOf(result.runtime.precision)}};
  if (!result.validation.empty()) card["validation"] = result.validation;
  if (parent) {
    card.update({{"parent", parent->name},
                 {"parentHash", parent->hash},
                 {"earlierAncestors", lineageOf(parent->folder.path)}});
  }
  return card;
}

std::string validationText(const Measures& measures) {
  return measures.empty() ? "" : "; validation " + textOf(measures);
}

void addValidation(nlohmann::ordered_json& record, const Measures& measures) {
  for (const auto& [name, value] : measures) record[TrainingCurves::validationPrefix + name] = value;
}

void reportStep(RunningJob& job, const TrainingProgress& progress) {
  job.setStep(progress.step);
  const int stepsBetweenPoints = std::clamp(progress.steps / 100, 1, 50);
  if (!progress.endsEpoch && (progress.step - 1) % stepsBetweenPoints != 0) return;
  const auto& [score, measures, samples] = progress.validation;
  if (!samples.empty()) MaskedSamples(job.workspace(), job.id()).write(samples);
  JobReport report{
      {{"job", job.id()}, {"step", progress.step}, {"loss", progress.loss}, {"epoch", progress.epoch}}};
  addValidation(report.record, measures);
  if (progress.step == 0) {
    report.record["loss"] = measures.at("loss");
    report.text = "Before the first step" + validationText(measures);
  } else if (progress.endsEpoch) {
    report.text = fmt::format("Epoch {}, step {} of {}: loss {:.3f}{}", progress.epoch, progress.step,
                              progress.steps, progress.loss, validationText(measures));
  }
  job.report(report);
}

JobReport reportOf(const RunningJob& job, const QString& name, const TrainingResult& result,
                   bool hasAnswers) {
  const auto next = hasAnswers ? fmt::format("To make it active: radask model use \"{}\"", name)
                               : fmt::format("To teach it answers: radask train --from \"{}\"", name);
  JobReport report{{{"job", job.id()}, {"step", result.steps}, {"loss", result.loss}, {"model", name}},
                   fmt::format("Saved {} from epoch {}{}. {}", name, result.bestEpoch,
                               validationText(result.validation), next)};
  addValidation(report.record, result.validation);
  return report;
}

void queueComparisons(RunningJob& job, const QString& name) {
  auto& workspace = job.workspace();
  for (const auto& source : job.request().at("datasets")) {
    const auto dataset = source.get<QString>();
    try {
      runDetached(workspace,
                  comparisonOrder(workspace, {.models = {job.request().at("from").get<QString>(), name},
                                              .dataset = dataset,
                                              .split = splitToCompareOn(workspace, dataset),
                                              .runtime = job.runtime()}));
    } catch (const Error& error) {  // the model is made, so the job has not failed
      job.note(fmt::format("No comparison was started. {}", error.what()));
    }
  }
}

}  // namespace

JobReport runTrainingJob(RunningJob& job) {
  ModelStore models(job.workspace());
  const auto& request = job.request();
  const auto name = request.at("name").get<QString>();
  models.requireFreeName(name);
  job.note(fmt::format("This is job {0}. If it is interrupted: radask jobs resume {0}", job.id()));

  auto setup = setUpTraining(job.workspace(), request, job.runtime(), job.downloadWatcher(),
                             std::bind_front(&RunningJob::progress, &job, "Reading pictures"));
  job.note(TrainingPlan::of(setup.data).text().toStdString());
  requireDataAsAtTheStart(job, setup.data);
  auto& run = setup.run;
  run.featureCache = featureCacheFor(run, setup.data, job.workspace());
  run.checkpoint = toPath(job.folder().filePath("checkpoint.safetensors"));
  run.ranks = Ranks::ofThisProcess();
  run.shouldStop = [&] { return job.stopRequested(); };
  run.onEncoding = std::bind_front(&RunningJob::progress, &job, "Encoding pictures");
  run.onNote = [&](const std::string& text) { job.note(text); };
  QElapsedTimer training;
  run.onStep = [&](const TrainingProgress& progress) {
    if (!training.isValid()) training.start();
    reportStep(job, progress);
    const double byTime =
        run.options.minutes > 0 ? static_cast<double>(training.elapsed()) / 60'000 / run.options.minutes : 0;
    job.advance("Training", std::clamp(byTime, static_cast<double>(progress.step) / progress.steps, 1.0));
  };

  TrainingResult result;
  models.add(name, [&](const Path& folder) {
    result = train(run, folder);
    if (result.stopped) throw JobStopped();
    setup.data.trained.write(folder);
    auto card = cardOf(setup, result);
    card["training"] = request.at("preset").at("training");
    return card;
  });
  job.setStep(result.steps);
  if (request.value("thenCompare", false)) queueComparisons(job, name);
  return reportOf(job, name, result, !run.start.answers.empty());
}

}  // namespace radask
