#pragma once

#include <map>
#include <set>

#include "inference/text/tokenizer.h"
#include "inference/weights/model_folder.h"

namespace radask {

struct SpelledQuestion {
  std::string text;
  std::map<std::string, std::string> slips;  // the words as typed, and as read
};

/// Puts a typed question into the words that a model has learned: abbreviations in full, and typing slips
/// mended. A model without experience, such as an imported one, reads questions as they are typed.
class Speller {
 public:
  explicit Speller(const ModelFolder& folder);

  [[nodiscard]] SpelledQuestion operator()(std::string_view question) const;

 private:
  [[nodiscard]] std::string mended(const std::string& word) const;

  std::set<std::string> stems_;
  std::map<std::string, int> wordCounts_;
  std::unique_ptr<Tokenizer> tokenizer_;  // none for a model that is left alone
};

/// Whether one slip of a finger turns `meant` into `typed`: a letter left out, added, swapped with the next
/// or replaced by a neighbouring key. Other differences of one letter make other terms: ileum and ilium,
/// micronodular and macronodular, typical and atypical.
bool isSlipOf(std::string_view typed, std::string_view meant);

}  // namespace radask
