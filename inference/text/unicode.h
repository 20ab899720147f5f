#pragma once

#include <functional>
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
  /// `replacement` may name groups, as $1.
  [[nodiscard]] std::string replaceAll(std::string_view text, std::string_view replacement) const;
  /// What `replace` makes of a match is taken as it is.
  [[nodiscard]] std::string replaceEach(std::string_view text,
                                        const std::function<std::string(const std::string&)>& replace) const;

 private:
  [[nodiscard]] std::unique_ptr<icu::RegexMatcher> matcher(const icu::UnicodeString& text) const;

  std::unique_ptr<icu::RegexPattern> pattern_;
};

icu::UnicodeString decomposed(const icu::UnicodeString& text);
std::string lowerCased(std::string_view text);

}  // namespace radask
