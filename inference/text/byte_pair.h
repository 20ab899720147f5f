#pragma once

#include <array>

#include "inference/text/tokenizer.h"
#include "inference/text/vocabulary.h"

namespace radask {

/// RoBERTa's byte-level BPE.
class BytePair : public Tokenizer {
 public:
  /// `merges` are pairs of tokens with a space between, the first to apply first.
  BytePair(Vocabulary vocabulary, const std::vector<std::string>& merges);

  [[nodiscard]] TokenIds split(std::string_view text) const override;
  [[nodiscard]] std::string spell(std::int64_t id) const override;
  [[nodiscard]] std::int64_t maskId() const override { return vocabulary_.require("<mask>"); }

 private:
  [[nodiscard]] std::vector<std::string> merged(std::string_view word) const;

  Vocabulary vocabulary_;
  std::unordered_map<std::string, std::size_t> mergeRanks_;
  std::array<std::string, 256> byteSymbols_;
  std::int64_t unknown_;
};

}  // namespace radask
