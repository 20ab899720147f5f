#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <unicode/regex.h>

namespace radask {

/// A compiled ICU regular expression.
class UnicodePattern {
 public:
  explicit UnicodePattern(std::string_view pattern);

  /// Every match, as UTF-8.
  [[nodiscard]] std::vector<std::string> matches(const icu::UnicodeString& text) const;
  [[nodiscard]] icu::UnicodeString removeFrom(const icu::UnicodeString& text) const;

 private:
  [[nodiscard]] std::unique_ptr<icu::RegexMatcher> matcher(const icu::UnicodeString& text) const;

  std::unique_ptr<icu::RegexPattern> pattern_;
};

icu::UnicodeString decomposed(const icu::UnicodeString& text);

}  // namespace radask
