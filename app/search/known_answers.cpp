#include "app/search/known_answers.h"

#include "app/workspace/workspace.h"

namespace radask {

std::vector<ConfirmedAnswer> knownAnswers(Workspace& workspace, const SearchItem& item) {
  std::vector<ConfirmedAnswer> known;
  auto latest =
      workspace.database().run("SELECT file_hash FROM cases WHERE path = ? ORDER BY id DESC", {item.path});
  if (latest.next()) known = confirmedAnswers(workspace, latest.value(0).toString(), item.frame);
  for (const auto& line : item.description.answers.split('\n', Qt::SkipEmptyParts)) {
    const auto question = line.section('\t', 0, 0);
    if (!std::ranges::contains(known, question, &ConfirmedAnswer::question))
      known.push_back({question, line.section('\t', 1)});
  }
  return known;
}

}  // namespace radask
