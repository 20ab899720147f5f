#include "app/jobs/training_setup.h"

#include <set>

#include "app/datasets/holding_out.h"
#include "app/jobs/preset.h"
#include "app/jobs/starting_model.h"
#include "inference/json_file.h"
#include "inference/text/shorthand.h"

namespace radask {
namespace {

/// What the new model is for. Corrections to a classifier leave it one.
Purpose purposeOf(const TrainingRun& run, const std::vector<Dataset>& datasets) {
  if (run.options.task == TaskKind::Pretraining) return Purpose::Answering;
  if (run.options.task != TaskKind::Classifying)
    return run.options.freshAnswers ? Purpose::Answering : run.start.config.purpose;
  const auto pictureSets = std::ranges::count(datasets, Purpose::Labelling, &Dataset::purpose);
  if (pictureSets == 0) return Purpose::Classifying;
  if (pictureSets == std::ssize(datasets)) return Purpose::Labelling;
  throw Error("Some of the data sets have texts and some have none. A classifier reads one kind.");
}

void fitToTask(TrainingRun& run, Purpose purpose, bool gainsExperts) {
  auto& start = run.start;
  auto& options = run.options;
  auto& config = start.config;
  const bool pretrains = options.task == TaskKind::Pretraining;
  if (config.mmbert && options.task == TaskKind::Retrieval)
    throw Error("Only M3AE learns to search; this model is MMBERT.");
  if (pretrains && config.mmbert && config.mmbert->experts() > 1)
    throw Error(
        "Pre-training comes before a model has experts. Start from the model that this one came from.");
  config.hasMatchHead |= pretrains && options.itm > 0 && !config.mmbert;
  if (purpose != config.purpose)
    config.scoring = purpose == Purpose::Labelling ? Scoring::Sigmoid : Scoring::Softmax;
  options.freshAnswers |= pretrains || gainsExperts || purpose != config.purpose;
  config.purpose = purpose;
  if (options.freshAnswers) start.answers.clear();
  if (!options.freshAnswers && !options.freshExperience) return;
  start.memory.clear();
  start.experience.clear();
}

std::vector<std::string> categoriesIn(const TrainingSet& set) {
  std::set<std::string> categories;
  for (const auto& example : set.training) categories.insert(example.category);
  if (categories.contains("") || categories.size() < 2) {
    throw Error(
        "The Exclusive variant needs the category of every question, and two or more of them. Use VQA-Med "
        "2019, "
        "or a table with a column category.");
  }
  return {categories.begin(), categories.end()};
}

/// `examples` are those of one source after another.
std::vector<Example> balanced(std::span<const Example> examples, const std::vector<TrainingSource>& sources) {
  const double largest = std::ranges::max(sources, {}, &TrainingSource::training).training;
  std::vector<Example> repeated;
  for (const auto& source : sources) {
    if (source.training == 0) continue;
    for (auto copies = std::lround(largest / source.training); copies > 0; --copies)
      repeated.append_range(examples.first(source.training));
    examples = examples.subspan(source.training);
  }
  return repeated;
}

/// As the Speller will give them to the model.
void spellOutQuestions(TrainingSet& set) {
  for (auto* examples : {&set.training, &set.validation}) {
    for (auto& example : *examples) example.question = spelledOut(example.question);
  }
}

}  // namespace

TrainingSetup setUpTraining(Workspace& workspace, const Json& request, const Runtime& runtime,
                            const DownloadWatcher& onDownload, const std::function<void(double)>& onReading) {
  const ModelStore models(workspace);
  const auto& preset = request.at("preset");
  const auto options = trainingOptionsOf(preset);
  auto datasets =
      readTrainingSets(workspace, request.at("datasets").get<std::vector<QString>>(), options.task);
  for (auto& dataset : datasets) {
    for (const auto& category : preset.value("without", std::vector<QString>())) leaveOut(dataset, category);
    keepFraction(dataset, options.labelFraction, options.seed);
  }

  std::optional<StoredModel> parent;
  if (request.contains("from")) parent = models.open(request["from"].get<QString>(), onDownload);
  TrainingRun run{.start = parent ? parent->folder : untrainedModelOf(preset, models, onDownload),
                  .options = options,
                  .runtime = runtime,
                  .borrowedMemory = ModelFolder::read(models.locate(starterName)).memory};
  auto& start = run.start;
  reshape(start, preset);
  auto& mmbert = start.config.mmbert;
  const bool gainsExperts = preset.value("exclusive", false) && options.task == TaskKind::Answering &&
                            mmbert && mmbert->categories.empty();
  fitToTask(run, purposeOf(run, datasets), gainsExperts);
  if (preset.value("newSearchHeads", false)) start.searchHeads.clear();
  if (mmbert && options.task == TaskKind::Pretraining &&
      std::ranges::all_of(datasets, &QStringList::isEmpty, &Dataset::keywords))
    throw Error(
        "MMBERT's pre-training masks keywords. Use ROCO with its keywords.txt, or a table with a column "
        "keywords.");

  const auto base =
      parent ? BaseModel{parent->name, start.answers, TrainedPictures::read(start.path)} : BaseModel();
  auto data = assembleTrainingData(datasets, base, onReading, options.task);
  run.set = data.set;
  if (options.task == TaskKind::Answering && start.config.purpose == Purpose::Answering)
    spellOutQuestions(run.set);
  if (options.balanced) run.set.training = balanced(run.set.training, data.sources);
  start.answers = data.answers;
  start.config.answers = static_cast<int>(data.answers.size());
  if (gainsExperts) mmbert->categories = categoriesIn(run.set);
  start.config.check();
  return {std::move(parent), std::move(data), std::move(run)};
}

}  // namespace radask
