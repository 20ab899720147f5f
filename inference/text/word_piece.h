#pragma once

#include "inference/text/tokenizer.h"
#include "inference/text/vocabulary.h"

namespace radask {

/// BERT's tokenizer.
class WordPiece : public Tokenizer {
 public:
  /// `lowerCase` also removes accents, as in BERT.
  WordPiece(Vocabulary vocabulary, bool lowerCase);

  [[nodiscard]] TokenIds split(std::string_view text) const override;
  [[nodiscard]] std::string spell(std::int64_t id) const override;
  [[nodiscard]] std::int64_t maskId() const override { return vocabulary_.require("[MASK]"); }

 private:
  [[nodiscard]] TokenIds pieces(const std::string& word) const;

  Vocabulary vocabulary_;
  bool lowerCase_;
  std::int64_t unknown_;
};

}  // namespace radask
