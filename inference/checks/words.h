#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace radask {

/// A word of English in lower case, and what is left of it without its ending or its British spelling.
struct Word {
  std::string text;
  std::string stem;
};
using Words = std::vector<Word>;

Words wordsOf(std::string_view text);
/// The words between commas, colons and the like.
std::vector<Words> clausesOf(std::string_view text);
/// The stems, joined by spaces: equal for texts that differ only in case, spacing and punctuation.
std::string keyOf(std::string_view text);

class WordList {
 public:
  explicit WordList(std::string_view words);
  [[nodiscard]] bool has(const Word& word) const { return stems_.contains(word.stem); }

 private:
  std::set<std::string> stems_;
};

}  // namespace radask
