#include "app/cli/answer_output.h"

#include <nlohmann/json.hpp>

#include "app/format.h"

namespace radask::cli {

Record toRecord(const Answer& answer) {
  auto candidates = Record::array();
  for (const auto& candidate : answer.candidates) {
    candidates.push_back({{"answer", candidate.answer}, {"confidence", candidate.confidence}});
    if (candidate.label != candidate.answer) candidates.back()["label"] = candidate.label;
  }
  const auto& window = answer.picture.window;
  Record record{{"id", answer.id},
                {"image", answer.picture.path},
                {"frame", answer.picture.frame},
                {"window", window ? Record(fmt::format("{}/{}", window->width, window->level)) : Record()},
                {"question", answer.question}};
  if (!answer.picture.reformat.isEmpty()) record["reformat"] = answer.picture.reformat;
  record.update(candidates.front());
  record.update({{"candidates", candidates},
                 {"warnings", std::vector(answer.warnings.begin(), answer.warnings.end())},
                 {"model", answer.model},
                 {"asked_at", answer.askedAt.toString(Qt::ISODate)}});
  return record;
}

std::string toText(const Answer& answer) {
  constexpr int barWidth = 20;
  auto text = answer.question.toStdString();
  for (const auto& candidate : answer.candidates) {
    const std::string bar(std::lround(candidate.confidence * barWidth), '#');
    text +=
        fmt::format("\n  {:3.0f}% {:.<{}} {}", 100 * candidate.confidence, bar, barWidth, candidate.answer);
  }
  for (const auto& warning : answer.warnings) text += fmt::format("\n  Note: {}", warning);
  return text;
}

}  // namespace radask::cli
