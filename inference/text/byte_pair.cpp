#include "inference/text/byte_pair.h"

#include <algorithm>

#include "inference/text/unicode.h"

namespace radask {

BytePair::BytePair(Vocabulary vocabulary, const std::vector<std::string>& merges)
    : vocabulary_(std::move(vocabulary)), unknown_(vocabulary_.require("<unk>")) {
  setMarks({vocabulary_.require("<s>"), vocabulary_.require("</s>"), vocabulary_.require("<pad>")});
  for (std::size_t rank = 0; rank < merges.size(); ++rank) mergeRanks_.emplace(merges[rank], rank);

  // A byte that is visible in Latin-1 stands for itself; the others take the characters from U+0100 on.
  UChar32 spare = 0x100;
  for (UChar32 byte = 0; byte < 256; ++byte) {
    const bool visible = (byte >= '!' && byte <= '~') || (byte >= 0xA1 && byte != 0xAD);
    icu::UnicodeString(visible ? byte : spare++).toUTF8String(byteSymbols_[byte]);
  }
}

TokenIds BytePair::split(std::string_view text) const {
  static const UnicodePattern words(
      R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)");
  TokenIds ids;
  for (const auto& word : words.matches(icu::UnicodeString::fromUTF8(text))) {
    for (const auto& token : merged(word)) ids.push_back(vocabulary_.find(token).value_or(unknown_));
  }
  return ids;
}

std::string BytePair::spell(std::int64_t id) const {
  const auto token = vocabulary_.tokenOf(id);
  std::string text;
  for (std::string_view rest = token; !rest.empty();) {
    const auto* symbol =
        std::ranges::find_if(byteSymbols_, [&](const auto& each) { return rest.starts_with(each); });
    if (symbol == byteSymbols_.end()) break;
    text += static_cast<char>(symbol - byteSymbols_.begin());
    rest.remove_prefix(symbol->size());
  }
  return text;
}

std::vector<std::string> BytePair::merged(std::string_view word) const {
  std::vector<std::string> tokens;
  for (const char byte : word) tokens.push_back(byteSymbols_[static_cast<unsigned char>(byte)]);
  while (true) {
    auto best = tokens.end();
    auto bestRank = std::string::npos;
    for (auto left = tokens.begin(); left + 1 < tokens.end(); ++left) {
      const auto merge = mergeRanks_.find(left[0] + ' ' + left[1]);
      if (merge != mergeRanks_.end() && merge->second < bestRank) {
        best = left;
        bestRank = merge->second;
      }
    }
    if (best == tokens.end()) return tokens;
    best[0] += best[1];
    tokens.erase(best + 1);
  }
}

}  // namespace radask
