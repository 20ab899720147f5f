#include "inference/checks/words.h"

#include <algorithm>
#include <array>
#include <utility>

#include "inference/text/unicode.h"

namespace radask {
namespace {

std::string stemOf(std::string word) {
  using Spelling = std::pair<std::string_view, std::string_view>;
  for (const auto& [abbreviation, meaning] :
       std::array<Spelling, 2>{{{"ptx", "pneumothorax"}, {"mr", "mri"}}}) {
    if (word == abbreviation) word = meaning;
  }
  for (const auto& [british, american] : std::array<Spelling, 3>{{{"ae", "e"}, {"oe", "e"}, {"our", "or"}}}) {
    if (const auto at = word.find(british); at != std::string::npos && word.size() > 4)
      word.replace(at, british.size(), american);
  }
  for (const auto& [ending, base] : std::array<Spelling, 3>{{{"ies", "y"}, {"ing", ""}, {"ed", ""}}}) {
    if (word.size() > ending.size() + 2 && word.ends_with(ending))
      word.replace(word.size() - ending.size(), ending.size(), base);
  }
  for (const auto& [letter, shortest] : {std::pair('s', 3U), {'e', 4U}, {'s', 4U}}) {
    if (word.size() > shortest && word.ends_with(letter) && !word.ends_with("ss")) word.pop_back();
  }
  return word;
}

}  // namespace

std::vector<Words> clausesOf(std::string_view text) {
  static const UnicodePattern wordsAndPauses(R"((?:non[\s-]+)?[\p{L}\p{N}]+|[,;:?.])");
  std::vector<Words> clauses(1);
  for (auto& word : wordsAndPauses.matches(icu::UnicodeString::fromUTF8(text).foldCase())) {
    if (std::string_view(",;:?.").contains(word)) {
      clauses.emplace_back();
      continue;
    }
    std::erase_if(word,
                  [](char letter) { return letter == '-' || (letter > 0 && letter <= ' '); });  // noncontrast
    clauses.back().push_back({word, stemOf(word)});
  }
  std::erase_if(clauses, [](const Words& clause) { return clause.empty(); });
  return clauses;
}

Words wordsOf(std::string_view text) {
  Words words;
  for (auto& clause : clausesOf(text)) std::ranges::move(clause, std::back_inserter(words));
  return words;
}

std::string keyOf(std::string_view text) {
  std::string key;
  for (const auto& word : wordsOf(text)) key += (key.empty() ? "" : " ") + word.stem;
  return key;
}

WordList::WordList(std::string_view words) {
  for (const auto& word : wordsOf(words)) stems_.insert(word.stem);
}

}  // namespace radask
