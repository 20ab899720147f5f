#include "app/jobs/measure_text.h"

#include <algorithm>

#include <fmt/ranges.h>

#include <QStringList>

namespace radask {

bool isShare(const std::string& measure) { return !measure.ends_with("loss"); }

std::string titleOf(const std::string& measure) {
  auto words = QString::fromStdString(measure).split('_');
  if (words.front().size() == 3) words.front() = words.front().toUpper();  // MLM, MIM, ITM, AUC
  return words.join(' ').toStdString();
}

std::string textOf(const Measures& measures) {
  const bool hasParts =
      std::ranges::any_of(measures, [](const auto& each) { return each.first.ends_with("_loss"); });
  std::vector<std::string> parts;
  for (const auto& [name, value] : measures) {
    if (name == "loss" && hasParts) continue;
    parts.push_back(isShare(name) ? fmt::format("{} {:.1f}%", titleOf(name), 100 * value)
                                  : fmt::format("{} {:.3f}", titleOf(name), value));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace radask
