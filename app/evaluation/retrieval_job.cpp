#include "app/evaluation/retrieval_job.h"

#include <random>

#include "app/datasets/captions.h"
#include "app/datasets/fingerprint.h"
#include "app/datasets/picture_survey.h"
#include "app/datasets/trained_pictures.h"
#include "app/evaluation/exam_jobs.h"
#include "app/format.h"
#include "app/models/model_store.h"
#include "app/paths.h"
#include "inference/engine/engine.h"
#include "inference/error.h"
#include "inference/retrieval/retriever.h"

namespace radask {
namespace {

using Record = nlohmann::ordered_json;

/// The data set, with the pool as its only split.
Dataset poolOf(Workspace& workspace, const nlohmann::json& request) {
  const auto dataset = readCaptions(workspace, request.at("dataset").get<QString>());
  const auto wanted = dataset.isSplit ? parseSplit(request.at("split").get<QString>()) : std::nullopt;
  std::vector<Question> all, pool;
  for (const auto& [split, pairs] : dataset.splits) {
    if (!wanted || split == wanted) all.append_range(pairs);
  }
  std::erase_if(all, [](const Question& pair) { return pair.text.isEmpty(); });
  if (all.empty())
    throw Error("{} has no captions in the split \"{}\". Choose another split, or all.", dataset.name,
                nameOf(*wanted));
  std::seed_seq seed{1};
  std::ranges::sample(all, std::back_inserter(pool), request.at("pairs").get<int>(), std::mt19937(seed));
  return {dataset.name, {{Split::Test, std::move(pool)}}, dataset.isSplit};
}

Record recordOf(const Recall& recall) {
  Record record;
  for (std::size_t i = 0; i < Recall::depths.size(); ++i) {
    const auto name = fmt::format("r{}", Recall::depths[i]);
    record["text_to_image"][name] = recall.textToImage[i];
    record["image_to_text"][name] = recall.imageToText[i];
  }
  return record;
}

std::string lineOf(std::string_view stage, const Recall& recall) {
  auto line = fmt::format("\n  {:<12}", stage);
  for (const auto& shares : {recall.textToImage, recall.imageToText}) {
    for (const double share : shares) line += fmt::format("{:7.1f}", 100 * share);
    line += "   ";
  }
  return line;
}

void addStages(JobReport& report, const StageRecalls& recalls, bool reranksByDefault) {
  const std::array stages{std::pair("embeddings", recalls.embeddings),
                          std::pair("reranked", recalls.reranked), std::pair("all_pairs", recalls.allPairs)};
  const auto& [usualName, usual] = stages[!recalls.embeddings ? 2 : reranksByDefault ? 1 : 0];
  report.record["default_stage"] = usualName;
  report.record.update(recordOf(usual.value()));
  report.text += fmt::format("\n  {:<12}{:>21}   {:>21}\n  {:<12}{:>21}   {:>21}", "", "text to image",
                             "image to text", "%", "R@1    R@5   R@10", "R@1    R@5   R@10");
  for (const auto& [name, recall] : stages) {
    if (!recall) continue;
    report.record["stages"][name] = recordOf(*recall);
    report.text += lineOf(name, *recall) + (name == usualName ? "default" : "");
  }
}

}  // namespace

JobOrder retrievalOrder(Workspace& workspace, const EvaluationRequest& request,
                        const RetrievalProtocol& protocol) {
  const auto model = ModelStore(workspace).locate(request.model);
  const nlohmann::json stored{{"dataset", locateDataset(workspace, request.dataset)},
                              {"split", request.split ? nameOf(*request.split) : "all"},
                              {"model", fromPath(model)},
                              {"pairs", protocol.pairs},
                              {"allPairs", protocol.allPairs}};
  requirePictureFiles({poolOf(workspace, stored)});
  return {retrievalJobKind, "Evaluate the search of " + fromPath(model.filename()), stored.dump(),
          request.runtime};
}

JobReport runRetrievalJob(RunningJob& job) {
  const auto& request = job.request();
  const auto pool = poolOf(job.workspace(), request);
  const auto captions = pool.questions(Split::Test);
  const auto model =
      ModelStore(job.workspace()).open(request.at("model").get<QString>(), job.downloadWatcher());
  Engine engine(model.folder, job.runtime());
  const auto& retriever = engine.retriever();
  if (!retriever.matches()) {
    throw Error(
        "The model \"{}\" has not learned to match images with text. Train it with radask train --task "
        "retrieval.",
        model.name);
  }

  const auto groups = groupByPicture(captions);
  std::vector<CaptionPair> pairs;
  for (int picture = 0; picture < std::ssize(groups); ++picture) {
    for (const auto index : groups[picture]) pairs.push_back({picture, captions[index].text.toStdString()});
  }
  const auto trained = TrainedPictures::read(model.folder.path);
  OverlapCounts overlap{.complete = trained.isComplete()};
  const auto load = [&](int index) {
    job.progress("Encoding pictures", index / static_cast<double>(groups.size()));
    auto picture = captions[groups[index].front()].picture.render().picture;
    overlap.count(trained.overlapWith(fingerprint(picture)));
    return picture;
  };
  const auto recalls =
      retriever.recall(pairs, load,
                       {.allPairs = request.at("allPairs").get<bool>(),
                        .onMatching = std::bind_front(&RunningJob::progress, &job, "Matching")});

  job.setStep(static_cast<int>(pairs.size()));
  const auto split = pool.isSplit ? request.at("split").get<std::string>() : "all";
  JobReport report{{{"job", job.id()},
                    {"dataset", pool.name},
                    {"split", split},
                    {"model", model.name},
                    {"pairs", pairs.size()}},
                   fmt::format("{} on {} ({}), {} pairs", model.name, pool.name, split, pairs.size())};
  addStages(report, recalls, retriever.reranksByDefault());
  report.record["overlap"] = overlapRecord(overlap);
  if (const auto shared = overlap.text(model.name, "pictures"); !shared.isEmpty())
    report.text += '\n' + shared.toStdString();
  return report;
}

}  // namespace radask
