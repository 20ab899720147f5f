#include "inference/text/unicode.h"

#include <unicode/errorcode.h>
#include <unicode/normalizer2.h>

#include "inference/error.h"

namespace radask {
namespace {

template <typename Call>
auto checked(const Call& call) {
  icu::ErrorCode status;
  auto result = call(status);
  if (status.isFailure() != 0) throw Error("Cannot process the text: {}.", status.errorName());
  return result;
}

}  // namespace

UnicodePattern::UnicodePattern(std::string_view pattern)
    : pattern_(checked([&](UErrorCode& status) {
        return icu::RegexPattern::compile(icu::UnicodeString::fromUTF8(pattern), 0, status);
      })) {}

std::unique_ptr<icu::RegexMatcher> UnicodePattern::matcher(const icu::UnicodeString& text) const {
  return std::unique_ptr<icu::RegexMatcher>(
      checked([&](UErrorCode& status) { return pattern_->matcher(text, status); }));
}

std::vector<std::string> UnicodePattern::matches(const icu::UnicodeString& text) const {
  return checked([&](UErrorCode& status) {
    std::vector<std::string> found;
    for (const auto search = matcher(text); search->find(status) != 0;) {
      search->group(status).toUTF8String(found.emplace_back());
    }
    return found;
  });
}

icu::UnicodeString UnicodePattern::removeFrom(const icu::UnicodeString& text) const {
  return checked([&](UErrorCode& status) { return matcher(text)->replaceAll({}, status); });
}

icu::UnicodeString decomposed(const icu::UnicodeString& text) {
  const auto* form = checked([](UErrorCode& status) { return icu::Normalizer2::getNFDInstance(status); });
  return checked([&](UErrorCode& status) { return form->normalize(text, status); });
}

}  // namespace radask
