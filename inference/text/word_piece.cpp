#include "inference/text/word_piece.h"

#include <algorithm>

#include <fmt/format.h>
#include <unicode/locid.h>

#include "inference/text/unicode.h"

namespace radask {
namespace {

constexpr int longestWord = 100;  // in characters; BERT gives up on longer ones

/// Punctuation, every ASCII symbol and each Chinese character is a word of its own.
constexpr std::string_view loneCharacters =
    R"(\p{P}\x21-\x2F\x3A-\x40\x5B-\x60\x7B-\x7E\u3400-\u4DBF\u4E00-\u9FFF\uF900-\uFAFF)"
    R"(\x{20000}-\x{2A6DF}\x{2A700}-\x{2CEAF}\x{2F800}-\x{2FA1F})";

}  // namespace

WordPiece::WordPiece(Vocabulary vocabulary, bool lowerCase)
    : vocabulary_(std::move(vocabulary)), lowerCase_(lowerCase), unknown_(vocabulary_.require("[UNK]")) {
  setMarks({vocabulary_.require("[CLS]"), vocabulary_.require("[SEP]"), vocabulary_.require("[PAD]")});
}

TokenIds WordPiece::split(std::string_view text) const {
  static const UnicodePattern controls(R"([[\p{C}\uFFFD]--[\t\n\r]])");
  static const UnicodePattern accents(R"(\p{Mn})");
  static const UnicodePattern words(fmt::format(R"([{0}]|[^\s{0}]+)", loneCharacters));

  auto clean = controls.removeFrom(icu::UnicodeString::fromUTF8(text));
  if (lowerCase_) {
    clean.findAndReplace(u"Σ", u"σ");  // Hugging Face lowers letter by letter, so it never makes a final ς
    clean = accents.removeFrom(decomposed(clean.toLower(icu::Locale::getRoot())));
  }
  TokenIds ids;
  for (const auto& word : words.matches(clean)) std::ranges::copy(pieces(word), std::back_inserter(ids));
  return ids;
}

std::string WordPiece::spell(std::int64_t id) const {
  const auto token = vocabulary_.tokenOf(id);
  return token.starts_with("##") ? token.substr(2) : ' ' + token;
}

TokenIds WordPiece::pieces(const std::string& word) const {
  if (icu::UnicodeString::fromUTF8(word).countChar32() > longestWord) return {unknown_};
  TokenIds ids;
  for (std::size_t start = 0, end = word.size(); start < word.size();) {
    if (const auto id = vocabulary_.find((start == 0 ? "" : "##") + word.substr(start, end - start))) {
      ids.push_back(*id);
      start = end;
      end = word.size();
    } else if (--end == start) {
      return {unknown_};
    }
  }
  return ids;
}

}  // namespace radask
