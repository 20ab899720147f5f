#include "inference/text/tokenizer.h"

#include <algorithm>

#include "inference/text/byte_pair.h"
#include "inference/text/word_piece.h"

namespace radask {

std::vector<Path> Tokenizer::fileNames(const TextEncoderConfig& config) {
  if (config.kind != TextEncoderKind::Roberta) return {"vocab.txt"};
  return {"vocab.json", "merges.txt"};
}

std::unique_ptr<Tokenizer> Tokenizer::load(const Path& folder, const TextEncoderConfig& config) {
  const auto names = fileNames(config);
  std::unique_ptr<Tokenizer> tokenizer;
  if (config.kind != TextEncoderKind::Roberta) {
    tokenizer = std::make_unique<WordPiece>(Vocabulary::fromLines(folder / names[0], config.vocabulary),
                                            config.lowerCase);
  } else {
    tokenizer = std::make_unique<BytePair>(Vocabulary::fromJson(folder / names[0], config.vocabulary),
                                           readLines(folder / names[1]));
  }
  tokenizer->config_ = config;
  return tokenizer;
}

TokenizedText Tokenizer::operator()(std::string_view text) const {
  if (config_.dropsFinalPunctuation) text = text.substr(0, text.find_last_not_of("?.! \t\r\n") + 1);
  TokenIds ids{marks_.start};
  if (config_.kind == TextEncoderKind::Mmbert) {
    ids.resize(MmbertConfig::firstWord, marks_.padding);
    ids.back() = marks_.end;
  }
  std::ranges::copy(split(text), std::back_inserter(ids));
  const bool truncated = std::ssize(ids) >= config_.maxTokens;
  if (truncated) ids.resize(config_.maxTokens - 1);
  ids.push_back(marks_.end);
  return {std::move(ids), truncated};
}

}  // namespace radask
