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
  [[nodiscard]] std::int64_t paddingId() const { return marks_.padding; }

 protected:
  struct Marks {
    std::int64_t start = 0;
    std::int64_t end = 0;
    std::int64_t padding = 0;
  };

  [[nodiscard]] virtual TokenIds split(std::string_view text) const = 0;
  void setMarks(const Marks& marks) { marks_ = marks; }

 private:
  Marks marks_;
  TextEncoderConfig config_;
};

}  // namespace radask
