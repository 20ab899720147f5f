#include "app/cli/answer_output.h"

#include <ranges>

#include <nlohmann/json.hpp>

#include "app/format.h"

namespace radask::cli {

Record toOutcomeRecord(const Answer& answer) {
  auto candidates = Record::array();
  for (const auto& candidate : answer.candidates) {
    candidates.push_back({{"answer", candidate.answer}, {"confidence", candidate.confidence}});
    if (candidate.label != candidate.answer) candidates.back()["label"] = candidate.label;
  }
  auto record = candidates.front();
  if (!answer.withheld.isEmpty())
    record = {{"answer", nullptr}, {"confidence", nullptr}, {"withheld", answer.withheld}};
  record.update({{"calibrated", answer.isCalibrated}, {"candidates", candidates}});
  return record;
}

Record toRecord(const Answer& answer) {
  const auto& window = answer.picture.window;
  Record record{{"id", answer.id},
                {"image", answer.picture.path},
                {"frame", answer.picture.frame},
                {"window", window ? Record(fmt::format("{}/{}", window->width, window->level)) : Record()},
                {"question", answer.question}};
  if (!answer.picture.reformat.isEmpty()) record["reformat"] = answer.picture.reformat;
  record.update(toOutcomeRecord(answer));
  record.update({{"warnings", std::ranges::to<std::vector>(answer.warnings)},
                 {"model", answer.model},
                 {"model_hash", answer.modelHash},
                 {"precision", answer.precision},
                 {"version", answer.version},
                 {"asked_at", answer.askedAt.toString(Qt::ISODate)}});
  return record;
}

std::string toText(const Answer& answer) {
  constexpr int barWidth = 20;
  auto text = answer.question.toStdString();
  if (!answer.withheld.isEmpty())
    text += fmt::format("\n  No answer. {}\n  Its candidates, not to be relied on:", answer.withheld);
  for (const auto& candidate : answer.candidates) {
    const std::string bar(std::lround(candidate.confidence * barWidth), '#');
    const auto figure = answer.isCalibrated ? fmt::format("{:3.0f}%", 100 * candidate.confidence)
                                            : fmt::format("score {:.2f}", candidate.confidence);
    text += fmt::format("\n  {} {:.<{}} {}", figure, bar, barWidth, candidate.answer);
  }
  for (const auto& warning : answer.warnings) text += fmt::format("\n  Note: {}", warning);
  return text;
}

}  // namespace radask::cli
