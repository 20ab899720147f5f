#pragma once

#include "app/asking/answerer.h"
#include "app/asking/map_colours.h"
#include "app/cli/commands.h"

namespace radask::cli {

/// The options of `ask` that explain an answer.
struct Explaining {
  QString heatMapFile;
  MapOptions map;
  QString candidate;  // empty: the best one
  QString rival;
  bool contours = false;
  std::vector<double> hidden, kept;  // left, top, width and height, in the picture's pixels

  void addOptions(CLI::App& command);

  /// Writes the map to `file`. Adds fields to `record`, and a warning to `answer` if the map fails its check.
  void writeMap(const QString& file, Answerer& answerer, const Rendering& rendering, Answer& answer, bool raw,
                Record& record) const;
  /// The answer with the region hidden or kept, if one is given. It is not recorded.
  [[nodiscard]] std::optional<Answer> whatIf(Answerer& answerer, const Rendering& rendering,
                                             const Answer& answer) const;
};

}  // namespace radask::cli
