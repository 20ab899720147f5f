#include "training/pretraining/masking.h"

#include <sstream>

#include <ATen/ops/rand.h>
#include <ATen/ops/randint.h>
#include <ATen/ops/randperm.h>

namespace radask {
namespace {

MaskedText unmasked(const std::string& text, const Tokenizer& tokenizer) {
  const auto ids = tokenizer(text).ids;
  return {ids, TokenIds(ids.size(), notMasked)};
}

double chance() { return at::rand({}).item<double>(); }

}  // namespace

MaskedText maskAtRandom(const std::string& text, const Tokenizer& tokenizer, const TextEncoderConfig& config,
                        double share) {
  auto masked = unmasked(text, tokenizer);
  auto& [ids, labels] = masked;
  const auto places = at::randperm(config.maxTokens, at::kLong);
  for (std::int64_t draw = 0; draw < std::max(1L, std::lrint(share * config.maxTokens)); ++draw) {
    const auto place = places.const_data_ptr<std::int64_t>()[draw];
    if (place == 0 || place + 1 >= std::ssize(ids)) continue;
    labels[place] = ids[place];
    const double fate = chance();
    if (fate < 0.8) ids[place] = tokenizer.maskId();
    if (fate >= 0.9) ids[place] = at::randint(config.vocabulary, {}, at::kLong).item<std::int64_t>();
  }
  return masked;
}

MaskedText maskKeywords(const std::string& text, const Tokenizer& tokenizer,
                        const std::set<std::string>& keywords, double share) {
  auto masked = unmasked(text, tokenizer);
  auto& [ids, labels] = masked;
  std::istringstream words(text);
  std::size_t place = MmbertConfig::firstWord;
  for (std::string word; place + 1 < ids.size() && words >> word;) {
    const auto end = std::min(place + tokenizer.split(word).size(), ids.size() - 1);
    for (; place < end; ++place) {
      if (keywords.contains(word) && chance() < share)
        labels[place] = std::exchange(ids[place], tokenizer.maskId());
    }
  }
  return masked;
}

at::Tensor drawKeptPatches(std::int64_t pictures, std::int64_t patches, double share) {
  const auto kept = static_cast<std::int64_t>((1 - share) * static_cast<double>(patches));
  return at::rand({pictures, patches}).argsort(std::int64_t{1}).slice(1, 0, std::max<std::int64_t>(kept, 1));
}

}  // namespace radask
