#include "inference/checks/shared_experience.h"

#include <algorithm>
#include <iterator>
#include <sstream>

#include "inference/checks/doubt.h"
#include "inference/checks/experience.h"

namespace radask {

bool writeSharedExperience(const Path& source, const Path& target, const WordSharing& sharing) {
  auto experience = Experience::read(source);
  const auto known = Experience::read(sharing.publicExperience);
  const WordList answerWords(sharing.answers);
  const auto isPrivate = [&](const std::string& stem) {
    if (known.stems.contains(stem)) return false;
    const Word word{stem, stem};
    const bool isNeeded =
        answerWords.has(word) || experience.findings.positivesFor({word}) >= Doubt::fewestPositives;
    return !isNeeded || sharing.isIdentity(stem);
  };
  // Whole spellings say more than stems do: "Fielding" has the public stem "field".
  const auto secrets = std::erase_if(
      experience.wordCounts, [&](const auto& counted) { return !known.wordCounts.contains(counted.first); });
  if (std::erase_if(experience.stems, isPrivate) + secrets == 0) return false;

  const auto isGone = [&](const std::string& stem) { return !experience.stems.contains(stem); };
  std::erase_if(experience.freeQuestions, [&](const std::string& key) {
    std::istringstream stems(key);
    return std::any_of(std::istream_iterator<std::string>(stems), {}, isGone);
  });
  for (const auto& [stems, pictures] : std::exchange(experience.findings.pictures, {})) {
    auto kept = stems;
    std::erase_if(kept, isGone);
    if (!kept.empty()) experience.findings.pictures[kept].insert(pictures.begin(), pictures.end());
  }
  experience.write(target);
  return true;
}

}  // namespace radask
