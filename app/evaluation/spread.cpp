#include "app/evaluation/spread.h"

#include <cmath>

#include "app/format.h"
#include "app/jobs/measure_text.h"

namespace radask {

JobReport spreadOf(const std::vector<nlohmann::ordered_json>& results) {
  using Record = nlohmann::ordered_json;
  JobReport report{.text = fmt::format("Mean ± standard deviation of {} models", results.size())};
  Record scores;  // by JSON pointer. Counts are whole numbers, and intervals are lists.
  for (const auto& result : results) {
    report.record["models"].push_back(result.at("model"));
    const auto leaves = result.flatten();
    for (const auto& [pointer, value] : leaves.items()) {
      if (value.is_number_float() && !result.at(Record::json_pointer(pointer).parent_pointer()).is_array())
        scores[pointer].push_back(value);
    }
  }
  const auto count = static_cast<double>(results.size());
  for (const auto& [pointer, values] : scores.items()) {
    if (values.size() < results.size()) continue;
    double mean = 0, squares = 0;
    for (const double value : values) mean += value / count;
    for (const double value : values) squares += (value - mean) * (value - mean);
    const double deviation = std::sqrt(squares / (count - 1));
    report.record["mean"][Record::json_pointer(pointer)] = mean;
    report.record["deviation"][Record::json_pointer(pointer)] = deviation;

    QStringList path;
    for (auto rest = Record::json_pointer(pointer); !rest.empty(); rest.pop_back())
      path.prepend(rest.back().c_str());
    const auto name = path.join(' ').replace('_', ' ');
    report.text += isShare(pointer)
                       ? fmt::format("\n  {:<36}{:6.2f} ± {:.2f}%", name, 100 * mean, 100 * deviation)
                       : fmt::format("\n  {:<36}{:6.3f} ± {:.3f}", name, mean, deviation);
  }
  return report;
}

}  // namespace radask
