#include "app/upkeep/forgetting/forgetting.h"
#include "app/worded.h"

namespace radask {

QString Forgetting::removals() const {
  QStringList parts;
  const auto add = [&](int count, const char* thing, const char* remark = "") {
    if (count > 0) parts << worded("{} {}{}{}", count, thing, count == 1 ? "" : "s", remark);
  };
  add(images, "listed image");
  add(ownCopies, "file", " copied into the workspace");
  add(answers, "answer");
  add(cases, "case");
  add(verdicts, "verdict");
  add(pictures, "kept picture");
  add(searchItems, "picture", " in the search index");
  add(jobs, "job", " with log and checkpoint");
  auto text = parts.join(", ") + (parts.isEmpty() ? "" : " and ") + "the cached features.";
  if (!frozenSets.isEmpty()) text += worded(" These frozen sets lose questions: {}.", frozenSets.join(", "));
  if (untracedAnswers > 0)
    text += worded(" Answers that stay because their files are gone, and nothing tells whose they are: {}.",
                   untracedAnswers);
  return text;
}

QString Forgetting::modelsText() const {
  QStringList lines;
  const auto add = [&](const char* heading, const QStringList& names) {
    if (!names.isEmpty()) lines << worded("{}: {}.", heading, names.join(", "));
  };
  add("Models that learned from their pictures, and hold features of them", models.learned);
  add("Models that learned from a close picture, such as the next slice", models.close);
  add("Models without a full record of what they learned from", models.unknown);
  return lines.isEmpty() ? "No model in the workspace learned from their pictures." : lines.join('\n');
}

}  // namespace radask
