#pragma once

#include "inference/text/tokenizer.h"
#include "inference/text/vocabulary.h"

namespace radask {

/// BERT's tokenizer.
class WordPiece : public Tokenizer {
 public:
  /// `lowerCase` also removes accents, as in BERT.
  WordPiece(Vocabulary vocabulary, bool lowerCase);

 private:
  [[nodiscard]] TokenIds split(std::string_view text) const override;
  [[nodiscard]] TokenIds pieces(const std::string& word) const;

  Vocabulary vocabulary_;
  bool lowerCase_;
  std::int64_t unknown_;
};

}  // namespace radask
