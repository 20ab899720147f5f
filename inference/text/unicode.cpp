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

std::string toUtf8(const icu::UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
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

std::string UnicodePattern::replaceAll(std::string_view text, std::string_view replacement) const {
  return toUtf8(checked([&](UErrorCode& status) {
    return matcher(icu::UnicodeString::fromUTF8(text))
        ->replaceAll(icu::UnicodeString::fromUTF8(replacement), status);
  }));
}

std::string UnicodePattern::replaceEach(std::string_view text,
                                        const std::function<std::string(const std::string&)>& replace) const {
  return checked([&](UErrorCode& status) {
    const auto source = icu::UnicodeString::fromUTF8(text);
    std::string replaced;
    std::int32_t done = 0;
    for (const auto search = matcher(source); search->find(status) != 0; done = search->end(status)) {
      replaced += toUtf8(source.tempSubStringBetween(done, search->start(status)));
      replaced += replace(toUtf8(search->group(status)));
    }
    return replaced + toUtf8(source.tempSubString(done));
  });
}

std::string lowerCased(std::string_view text) {
  return toUtf8(icu::UnicodeString::fromUTF8(text).foldCase());
}

icu::UnicodeString decomposed(const icu::UnicodeString& text) {
  const auto* form = checked([](UErrorCode& status) { return icu::Normalizer2::getNFDInstance(status); });
  return checked([&](UErrorCode& status) { return form->normalize(text, status); });
}

}  // namespace radask
