#include "inference/checks/speller.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "inference/checks/experience.h"
#include "inference/text/shorthand.h"
#include "inference/text/unicode.h"

namespace radask {
namespace {

bool areNeighbouringKeys(char first, char second) {
  // Each row begins half a key further right than the one above.
  constexpr std::array<std::string_view, 3> rows{"q w e r t y u i o p", " a s d f g h j k l",
                                                 "  z x c v b n m"};
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int other = std::max(row - 1, 0); other < std::min<int>(row + 2, rows.size()); ++other) {
      const auto distance = static_cast<int>(rows[row].find(first) - rows[other].find(second));
      if (rows[row].contains(first) && rows[other].contains(second)) return std::abs(distance) <= 2;
    }
  }
  return false;
}

}  // namespace

bool isSlipOf(std::string_view typed, std::string_view meant) {
  const auto agreeing = std::ranges::mismatch(typed, meant).in1 - typed.begin();
  typed.remove_prefix(agreeing);
  meant.remove_prefix(agreeing);
  if (typed.size() != meant.size()) {
    const auto [shorter, longer] = std::ranges::minmax(typed, meant, {}, &std::string_view::size);
    return agreeing > 0 && longer.substr(1) == shorter;
  }
  if (typed.empty()) return false;
  if (typed.substr(1) == meant.substr(1)) return areNeighbouringKeys(typed[0], meant[0]);
  return typed[0] == meant[1] && typed[1] == meant[0] && typed.substr(2) == meant.substr(2);
}

Speller::Speller(const ModelFolder& folder) {
  if (folder.experience.empty() || folder.config.purpose != Purpose::Answering) return;
  auto experience = Experience::read(folder.experience);
  if (experience.wordCounts.empty()) return;  // an earlier radask trained it on questions as they were typed
  stems_ = std::move(experience.stems);
  if (experience.isWhole) wordCounts_ = std::move(experience.wordCounts);
  tokenizer_ = Tokenizer::load(folder.tokenizerFolder, folder.config.textEncoder);
}

SpelledQuestion Speller::operator()(std::string_view question) const {
  if (!tokenizer_) return {std::string(question)};
  // Shorter words, and those in capitals, are as likely to be abbreviations.
  static const UnicodePattern words(R"(\b[A-Za-z][a-z]{3,}\b)");
  SpelledQuestion spelled;
  spelled.text = words.replaceEach(spelledOut(question), [&](const std::string& word) {
    auto meant = mended(lowerCased(word));
    if (meant.empty()) return word;
    return spelled.slips[word] = std::move(meant);
  });
  return spelled;
}

/// The commonest learned word of which this is a slip; empty if there is none, or if it is a word itself.
std::string Speller::mended(const std::string& word) const {
  if (stems_.contains(keyOf(word))) return {};
  const bool isCommonEnglish = tokenizer_->spell(tokenizer_->split(' ' + word).front()) == ' ' + word;
  if (isCommonEnglish) return {};
  // Short terms lie close together, as otic and optic do, so only an everyday word is a safe guess for one.
  const int fewestUses = word.size() < 6 ? 50 : 1;
  std::pair<int, std::string> best;
  for (const auto& [learned, count] : wordCounts_) {
    if (count >= fewestUses && isSlipOf(word, learned)) best = std::max(best, {count, learned});
  }
  return best.second;
}

}  // namespace radask
