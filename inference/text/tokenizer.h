#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "inference/files.h"
#include "inference/models/config.h"

namespace radask {

using TokenIds = std::vector<std::int64_t>;

struct TokenizedText {
  TokenIds ids;  // between the start and end marks, unpadded
  bool truncated = false;
};

/// Turns UTF-8 text into token ids. Text that spells a special token, such as "[SEP]", stays text.
class Tokenizer {
 public:
  /// Reads the vocabulary files that `config` calls for.
  static std::unique_ptr<Tokenizer> load(const Path& folder, const TextEncoderConfig& config);
  static std::vector<Path> fileNames(const TextEncoderConfig& config);
  virtual ~Tokenizer() = default;

  [[nodiscard]] TokenizedText operator()(std::string_view text) const;
  /// Without marks, and at any length.
  [[nodiscard]] virtual TokenIds split(std::string_view text) const = 0;
  /// A token as text, after a space if it begins a word.
  [[nodiscard]] virtual std::string spell(std::int64_t id) const = 0;
  [[nodiscard]] std::int64_t paddingId() const { return marks_.padding; }
  /// Throws if the vocabulary has no such token.
  [[nodiscard]] virtual std::int64_t maskId() const = 0;

 protected:
  struct Marks {
    std::int64_t start = 0;
    std::int64_t end = 0;
    std::int64_t padding = 0;
  };

  void setMarks(const Marks& marks) { marks_ = marks; }

 private:
  Marks marks_;
  TextEncoderConfig config_;
};

}  // namespace radask
