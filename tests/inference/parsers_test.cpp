#include <ATen/ops/arange.h>
#include <rapidcheck.h>

#include "inference/text/tokenizer.h"
#include "inference/weights/pickle.h"
#include "inference/weights/safetensors.h"
#include "tests/support/engine_test.h"

namespace radask::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

/// The bytes with one of them changed, and perhaps cut short.
std::string damage(std::string bytes) {
  bytes[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()))] = *rc::gen::arbitrary<char>();
  if (*rc::gen::arbitrary<bool>()) bytes.resize(*rc::gen::inRange<std::size_t>(0, bytes.size()));
  return bytes;
}

// {"n": [-2, 300, 0.5], "run": os.system("echo")}
const auto pickled =
    "\x80\x02}q\x00(X\x01\x00\x00\x00n](J\xfe\xff\xff\xffM,\x01G?\xe0\x00\x00\x00\x00\x00\x00"
    "eX\x03\x00\x00\x00runcos\nsystem\nX\x04\x00\x00\x00"
    "echo\x85Ru."s;

TEST(Pickle, ReadsValuesAndOnlyNamesCalls) {
  const Pickle pickle(pickled);
  const auto& numbers = pickle.root().at("n");
  EXPECT_EQ(numbers.at(0).number, -2);
  EXPECT_EQ(numbers.at(1).count(), 300);
  EXPECT_EQ(numbers.at(2).number, 0.5);
  EXPECT_EQ(pickle.root().at("run").kind, PickleValue::Kind::Call);
  EXPECT_EQ(pickle.root().at("run").at(0).text, "os.system");
}

TEST(Pickle, DeepNestingNeedsNoStack) {
  EXPECT_EQ(Pickle("N" + std::string(500'000, '\x85') + '.').root().items.size(), 1U);
}

TEST(Pickle, DamageIsAnErrorAtWorst) {
  EXPECT_TRUE(rc::check([] {
    const auto bytes = damage(pickled);
    try {
      const Pickle pickle(bytes);
      RC_ASSERT(bytes.find('.') != std::string::npos);
    } catch (const Error& error) {
      RC_ASSERT(std::string_view(error.what()).starts_with("its index"));
    }
  }));
}

TEST(Safetensors, RoundTripsAnyMixOfTypesAndShapes) {
  const Scratch scratch;
  EXPECT_TRUE(rc::check([&] {
    TensorMap tensors;
    for (int i = *rc::gen::inRange(0, 5); i > 0; --i) {
      const auto rows = *rc::gen::inRange(1, 6);
      const auto type = *rc::gen::element(at::kFloat, at::kHalf, at::kBFloat16, at::kLong, at::kByte);
      tensors[std::to_string(i)] = at::arange(3 * rows).view({rows, 3}).t().to(type);
    }
    writeSafetensors(scratch.path / "file", tensors);
    const auto read = readSafetensors(scratch.path / "file");
    RC_ASSERT(read.size() == tensors.size());
    for (const auto& [name, tensor] : tensors) RC_ASSERT(read.at(name).equal(tensor));
  }));
}

TEST(Safetensors, DamageIsNamedOrStaysInsideTheFile) {
  const Scratch scratch;
  const auto path = scratch.path / "weights.safetensors";
  writeSafetensors(path, {{"a", at::arange(6.0).view({2, 3})}, {"b", at::arange(2)}});
  const auto whole = readFile(path);
  EXPECT_TRUE(rc::check([&] {
    writeFile(path, damage(whole));
    try {
      for (const auto& [name, tensor] : readSafetensors(path))
        RC_ASSERT(tensor.clone().nbytes() < whole.size());
    } catch (const Error& error) {
      RC_ASSERT(std::string_view(error.what()).starts_with(path.string() + " is damaged"));
    }
  }));
}

class Tokenizers : public testing::Test {
 protected:
  Tokenizers() {
    writeFile(scratch.path / "vocab.txt", "[PAD]\n[UNK]\n[CLS]\n[SEP]\nedema\nlung\n##s\n?\n肺\n");
    writeFile(scratch.path / "vocab.json",
              R"({"<s>":0, "<pad>":1, "</s>":2, "<unk>":3, "a":4, "b":5, "ab":6, "Ġ":7, "Ġab":8})");
    writeFile(scratch.path / "merges.txt", "#version: 0.2\na b\nĠ ab\n");
  }

  [[nodiscard]] std::unique_ptr<Tokenizer> load(TextEncoderKind kind, int vocabulary = 9) const {
    return Tokenizer::load(scratch.path,
                           {.kind = kind, .vocabulary = vocabulary, .maxTokens = 9, .lowerCase = true});
  }

  Scratch scratch;
};

TEST_F(Tokenizers, WordPieceFoldsCaseAndAccentsAndSplitsMarks) {
  EXPECT_THAT((*load(TextEncoderKind::Bert))(" Édema\tLUNGS肺 lungx?").ids,
              ElementsAre(2, 4, 5, 6, 8, 1, 7, 3));
}

TEST_F(Tokenizers, BytePairMergesInOrder) {
  EXPECT_THAT((*load(TextEncoderKind::Roberta))("ab ab  ba").ids, ElementsAre(0, 6, 8, 7, 7, 5, 4, 2));
}

TEST_F(Tokenizers, SpecialTokensInTextStayText) {
  EXPECT_THAT((*load(TextEncoderKind::Bert))("[SEP]").ids, ElementsAre(2, 1, 1, 1, 3));
}

TEST_F(Tokenizers, AnotherModelsVocabularyIsRefused) {
  EXPECT_THAT([&] { std::ignore = load(TextEncoderKind::Bert, 5); }, failsWith("vocab.txt", "another model"));
}

TEST_F(Tokenizers, AnyBytesGiveValidIds) {
  for (const auto kind : {TextEncoderKind::Bert, TextEncoderKind::Roberta}) {
    const auto tokenizer = load(kind);
    EXPECT_TRUE(rc::check([&](const std::string& text) {
      const auto [ids, truncated] = (*tokenizer)(text);
      RC_ASSERT(ids.size() <= 9U);
      RC_ASSERT(!truncated || ids.size() == 9U);
      for (const auto id : ids) RC_ASSERT(id >= 0 && id < 9);
    }));
  }
}

}  // namespace
}  // namespace radask::test
