#include <nlohmann/json.hpp>

#include "app/cli/model_loading.h"
#include "app/cli/text_option.h"
#include "app/or_null.h"
#include "app/search/searcher.h"
#include "app/worded.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask::cli {
namespace {

struct SearchOptions {
  QStringList texts;
  QStringList images;
  QString frame;
  QString window;
  std::vector<double> region;  // x, y, width and height in pixels
  SearchRequest request;
};

Record recordOf(const QString& query, int rank, const SearchHit& hit, bool isReranked) {
  const auto& item = hit.item;
  auto answers = Record::array();
  for (const auto& [question, answer] : hit.answers)
    answers.push_back({{"question", question}, {"answer", answer}});
  return {{"query", query},
          {"rank", rank},
          {"image", item.path},
          {"score", hit.score},
          {"caption", orNull(item.description.caption)},
          {"frame", item.frame},
          {"source", item.description.source},
          {"split", orNull(item.description.split)},
          {"modality", orNull(item.modality)},
          {"answers", answers},
          {"reranked", isReranked}};
}

void requireIndex(const IndexSummary& index, const QString& model, const Console& console) {
  if (index.searchable == 0 && index.ofOtherModels == 0)
    throw Error("Nothing is indexed yet. Run radask index PATH first.");
  if (index.ofOtherModels == 0) return;
  const auto advice = fmt::format(
      "Pictures that only another model than {} has indexed: {}. Run radask index to search them.", model,
      index.ofOtherModels);
  if (index.searchable == 0) throw Error("{}", advice);
  console.note(advice);
}

void print(const QString& query, const SearchResults& results, const Console& console) {
  constexpr int shownCaption = 70;
  std::vector<Record> records;
  for (const auto& hit : results.hits) {
    auto& record = records.emplace_back(
        recordOf(query, static_cast<int>(records.size()) + 1, hit, results.stage == SearchStage::Reranked));
    if (const auto& caption = hit.item.description.caption; !console.json && caption.size() > shownCaption)
      record["caption"] = caption.first(shownCaption - 1) + u'…';
  }
  if (!console.json) console.result({}, query.toStdString());
  console.table(records, {"rank", "score", "source", "split", "image", "frame", "caption"});
  if (records.empty()) console.note("Nothing was found.");
  for (const auto& note : results.notes) console.note(note.toStdString());
}

SearchRequest requestForImage(const QString& image, const SearchOptions& options) {
  auto request = options.request;
  request.picture =
      std::make_shared<const Rendering>(PictureRequest{image, options.frame, options.window}.render());
  if (const auto& box = options.region; !box.empty()) {
    const auto& picture = request.picture->picture;
    request.region = {box[0] / picture.width, box[1] / picture.height, box[2] / picture.width,
                      box[3] / picture.height};
  }
  return request;
}

void run(const SearchOptions& options, Context& context) {
  if (options.texts.isEmpty() && options.images.isEmpty()) throw CLI::RequiredError("--text or --image");
  auto& console = context.console;
  Workspace workspace(context.settings.workspace);
  const auto runtime = settle(context.settings.runtime);
  const auto model = ModelStore(workspace).open(context.settings.model, downloadWatcher(console));
  Engine engine(model.folder, runtime);
  Searcher searcher(workspace, [&](const ModelCall& call) { call(model.folder, engine.retriever()); });
  requireIndex(searcher.summary(), model.name, console);

  for (const auto& text : options.texts) {
    console.attempt({{"query", text}}, [&] {
      auto request = options.request;
      request.text = text;
      print(text, searcher.search(request), console);
    });
  }
  for (const auto& image : options.images) {
    console.attempt({{"query", image}},
                    [&] { print(image, searcher.search(requestForImage(image, options)), console); });
  }
}

}  // namespace

void addSearchCommand(CLI::App& app, Context& context) {
  auto options = std::make_shared<SearchOptions>();
  auto& request = options->request;
  auto& command = *app.add_subcommand("search", "Find indexed images by words or by an image");
  auto* texts = addTexts(command, "--text", options->texts, "Descriptions, each a query");
  auto* images = addTexts(command, "--image", options->images, "Image files, each a query");
  command.add_option("--top", request.top, "Results for each query")
      ->check(CLI::Range(1, SearchRequest::mostResults));
  command.add_flag("--captions", request.findsCaptions, "Rank captions for the image")
      ->needs(images)
      ->excludes(texts);
  addText(command, "--frame", options->frame, "Of the image, from 1")->needs(images);
  addText(command, "--window", options->window, "WIDTH/LEVEL or a preset")->needs(images);
  command.add_option("--region", options->region, "Search by this part of the image, in pixels")
      ->delimiter(',')
      ->expected(4)
      ->type_name("X,Y,WIDTH,HEIGHT")
      ->check(CLI::Range(0.0, 1e6))
      ->needs(images);
  addText(command, "--source", request.filter.source, "Only from Studies, Files or this data set");
  const auto keepSplit = [&filter = request.filter](const std::string& text) {
    const auto split = parseSplit(QString::fromStdString(text));
    if (!split) throw CLI::ValidationError("--split", "must be train, validation or test");
    filter.split = nameOf(*split);
  };
  command.add_option_function<std::string>("--split", keepSplit, "Only from train, validation or test");
  addText(command, "--modality", request.filter.modality, "Only of this modality, such as CT");
  command.add_flag("--same-patient", request.filter.includeSamePatient, "Include the image's own patient");
  command.add_flag("--all-slices{false}", request.filter.groupBySeries,
                   "List every slice, not each series' best");
  command.add_flag("--no-words{false}", request.matchesWords,
                   "Go by images alone: match no caption, report or note");
  command
      .add_option("--rerank", request.rerankDepth, "Rank the best N again with the matching head; 0 for none")
      ->check(CLI::Range(0, SearchRequest::mostResults))
      ->type_name("N");
  command.callback([options, &context] { run(*options, context); });
}

}  // namespace radask::cli
