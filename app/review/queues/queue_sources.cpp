#include "app/review/queues/queue_sources.h"

#include "app/asking/answerer.h"
#include "app/format.h"
#include "inference/error.h"

namespace radask {
namespace {

SourcedQuestions read(Workspace& /*workspace*/, const AskedQuestions& /*source*/) { return {}; }

SourcedQuestions read(Workspace& /*workspace*/, const QuestionsOnPictures& source) {
  if (source.questions.isEmpty()) throw Error("Give at least one question.");
  std::ranges::for_each(source.questions, Answerer::checkQuestion);
  SourcedQuestions found;
  for (const auto& picture : source.pictures) {
    for (const auto& text : source.questions) found.questions.push_back({picture, text});
  }
  return found;
}

SourcedQuestions read(Workspace& workspace, const QuestionsOnStudies& source) {
  const StudyLibrary library(workspace);
  QuestionsOnPictures slices{source.questions};
  for (const auto& study : library.studies(source.studies)) {
    for (const auto& series : library.series(study.id)) {
      const bool isMultiFrame = series.sliceCount > 1 && library.files(series.id).size() == 1;
      slices.pictures.push_back(
          {series.middleFile, isMultiFrame ? QString::number(1 + series.sliceCount / 2) : QString()});
    }
  }
  if (slices.pictures.empty()) throw Error("No study was found. Import some, or search for other words.");
  return read(workspace, slices);
}

SourcedQuestions read(Workspace& workspace, const DatasetSplit& source) {
  auto dataset = readDataset(workspace, source.dataset);
  auto& questions = dataset.splits[dataset.isSplit ? source.split : Split::Training];
  if (questions.empty())
    throw Error("{} has no questions in the split \"{}\".", source.dataset, nameOf(source.split));
  return {std::move(questions), dataset.isSplit ? std::optional(source.split) : std::nullopt};
}

}  // namespace

SourcedQuestions questionsOf(Workspace& workspace, const QueueSource& source) {
  return std::visit([&](const auto& each) { return read(workspace, each); }, source);
}

QString describe(const QueueSource& source) {
  if (const auto* split = std::get_if<DatasetSplit>(&source))
    return QDir(split->dataset).dirName() + ", " + nameOf(split->split);
  if (std::holds_alternative<AskedQuestions>(source)) return "Asked questions";
  return std::holds_alternative<QuestionsOnStudies>(source) ? "Questions on studies"
                                                            : "Questions on pictures";
}

}  // namespace radask
