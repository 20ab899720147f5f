#include "app/cli/explaining.h"

#include <nlohmann/json.hpp>

#include <QFileInfo>

#include "app/asking/equivalence.h"
#include "app/asking/picture_files.h"
#include "app/asking/what_if.h"
#include "app/cli/text_option.h"
#include "app/datasets/scoring.h"
#include "app/format.h"
#include "inference/error.h"

namespace radask::cli {
namespace {

int indexOf(const QString& wording, Answerer& answerer, const Rendering& rendering, const QString& question) {
  const auto all = answerer.ask(rendering, question, std::numeric_limits<int>::max()).answer.candidates;
  for (const auto& known : all) {
    if (isRight(wording, {known.answer, known.label})) return known.index;
  }
  if (const auto* synonym = candidateFor(wording, all)) return synonym->index;
  throw Error("The model has no answer \"{}\" to this question. List its answers with --top.", wording);
}

}  // namespace

void Explaining::addOptions(CLI::App& command) {
  auto* heatMap =
      addText(command, "--heatmap", heatMapFile, "Write the picture with the answer's map over it");
  heatMap->type_name("OUT.png");
  const std::vector<std::string> methods(mapMethodNames.begin(), mapMethodNames.end());
  const auto chooseMethod = [this](const std::string& name) {
    map.method = static_cast<MapMethod>(std::ranges::find(mapMethodNames, name) - mapMethodNames.begin());
  };
  command
      .add_option_function<std::string>("--map", chooseMethod, "The map's method; by default the model's own")
      ->transform(CLI::IsMember(methods, CLI::ignore_case));
  const auto chooseLayer = [this](int layer) {
    if (map.method.value_or(MapMethod::GradCam) != MapMethod::GradCam)
      throw CLI::ValidationError("--map-layer is for --map gradcam.");
    map = {MapMethod::GradCam, layer};
  };
  command
      .add_option_function<int>("--map-layer", chooseLayer,
                                "Grad-CAM at 0: the image encoder's output; N: before fusion round N")
      ->needs(heatMap);
  addText(command, "--map-for", candidate, "Map this answer, not the best one")
      ->type_name("ANSWER")
      ->needs(heatMap);
  addText(command, "--map-against", rival, "Map why the answer and not this one")
      ->type_name("ANSWER")
      ->needs(heatMap);
  command.add_flag("--contours", contours, "Draw the map as contours")->needs(heatMap);

  const auto addRegion = [&](const char* name, std::vector<double>& region, const char* help) {
    return command.add_option(name, region, help)
        ->delimiter(',')
        ->expected(4)
        ->allow_extra_args(false)
        ->check(CLI::NonNegativeNumber)
        ->type_name("X,Y,W,H");
  };
  addRegion("--hide", hidden, "Also answer with these pixels hidden")
      ->excludes(addRegion("--keep", kept, "Also answer with all other pixels hidden"));
}

void Explaining::writeMap(const QString& file, Answerer& answerer, const Rendering& rendering, Answer& answer,
                          bool raw, Record& record) const {
  if (QFileInfo(file) == QFileInfo(rendering.name.path)) throw Error("The heat map would replace {}.", file);
  const int index = candidate.isEmpty() ? answer.candidates.front().index
                                        : indexOf(candidate, answerer, rendering, answer.question);
  auto options = map;
  if (!rival.isEmpty()) options.rival = indexOf(rival, answerer, rendering, answer.question);
  if (options.rival == index)
    throw Error("\"{}\" cannot be mapped against itself. Name another answer.", rival);

  auto& engine = answerer.engine();
  const auto question = answerer.spelled(answer.question);
  const auto heat = engine.explain(rendering.picture, question, index, options);
  writePng(file, withOverlay(rendering.picture, heat, contours ? MapStyle::Contours : MapStyle::Filled));
  record["heatmap"] = file;
  record["map_method"] = mapMethodNames.at(std::to_underlying(heat.method));
  if (const auto warning = warningFor(engine.checkMap(rendering.picture, question, index, heat));
      !warning.isEmpty())
    answer.warnings << warning;
  for (const auto& [word, weight] : engine.weighWords(rendering.picture, question, index)) {
    record["words"].push_back({{"word", word}, {"weight", std::round(100 * weight) / 100}});
  }
  for (auto row = heat.values.begin(); raw && row != heat.values.end(); row += heat.side) {
    record["map"].push_back(std::vector(row, row + heat.side));
  }
}

std::optional<Answer> Explaining::whatIf(Answerer& answerer, const Rendering& rendering,
                                         const Answer& answer) const {
  const auto& region = kept.empty() ? hidden : kept;
  if (region.empty()) return {};
  const auto& picture = rendering.picture;
  const QRectF bounds(region[0] / picture.width, region[1] / picture.height, region[2] / picture.width,
                      region[3] / picture.height);
  if (!bounds.intersects({0, 0, 1, 1}))
    throw Error("The region is empty or lies outside {}, which has {}×{} pixels.", rendering.name.path,
                picture.width, picture.height);
  const WhatIf change{.bounds = bounds, .keeps = !kept.empty()};
  return answerer
      .ask(change.appliedTo(rendering), answer.question, static_cast<int>(answer.candidates.size()))
      .answer;
}

}  // namespace radask::cli
