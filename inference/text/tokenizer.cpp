#include "inference/text/tokenizer.h"

#include "inference/text/byte_pair.h"
#include "inference/text/word_piece.h"

namespace radask {

std::vector<Path> Tokenizer::fileNames(const TextEncoderConfig& config) {
  if (config.kind == TextEncoderKind::Bert) return {"vocab.txt"};
  return {"vocab.json", "merges.txt"};
}

std::unique_ptr<Tokenizer> Tokenizer::load(const Path& folder, const TextEncoderConfig& config) {
  const auto names = fileNames(config);
  std::unique_ptr<Tokenizer> tokenizer;
  if (config.kind == TextEncoderKind::Bert) {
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
  auto ids = split(text);
  const auto room = config_.maxTokens - 2;
  const bool truncated = std::ssize(ids) > room;
  if (truncated) ids.resize(room);
  ids.insert(ids.begin(), marks_.start);
  ids.push_back(marks_.end);
  return {std::move(ids), truncated};
}

}  // namespace radask
