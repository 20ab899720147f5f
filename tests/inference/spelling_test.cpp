#include <rapidcheck.h>

#include "inference/checks/speller.h"
#include "inference/text/shorthand.h"
#include "tests/support/engine_test.h"

namespace radask::test {
namespace {

TEST(Shorthand, IsSpelledOut) {
  EXPECT_EQ(spelledOut("R PTX on this CXR?"), "right pneumothorax on this chest x-ray?");
  EXPECT_EQ(spelledOut("CT w/out or w/contrast, l/r?"), "CT without or with contrast, left or right?");
  EXPECT_EQ(spelledOut("pt's L-spine, é"), "patient's lumbar spine, é");
  for (const auto* plain :
       {"Is/Are there PE?", "L4 or L 5", "an L-shaped mass", "L spine", "post RT", "costs $1 \\", ""})
    EXPECT_EQ(spelledOut(plain), plain);
}

TEST(Shorthand, SpellingOutTwiceChangesNothingMore) {
  EXPECT_TRUE(rc::check([] {
    const auto words = *rc::gen::container<std::vector<std::string>>(
        rc::gen::element<std::string>("CXR", "r", "L", "w/o", "liver", "abd", "?", "T2WI", "pt's", "x"));
    std::string text;
    for (const auto& word : words) text += word + ' ';
    RC_ASSERT(spelledOut(spelledOut(text)) == spelledOut(text));
  }));
}

TEST(Slips, AreOneFingersAndNeverAnotherTerm) {
  for (const auto* typed : {"pnuemonia", "pnemonia", "pneummonia", "pneumonoa", "npeumonia", "pneumoni"})
    EXPECT_TRUE(isSlipOf(typed, "pneumonia")) << typed;
  for (const auto& [one, other] : {std::pair("ileum", "ilium"),
                                   {"macronodular", "micronodular"},
                                   {"atypical", "typical"},
                                   {"hypodense", "hyperdense"},
                                   {"abduction", "adduction"},
                                   {"ureteral", "urethral"},
                                   {"liver", "liver"},
                                   {"", "a"}}) {
    EXPECT_FALSE(isSlipOf(one, other)) << one;
  }
}

TEST(Slips, GoBothWays) {
  EXPECT_TRUE(rc::check([] {
    const auto word =
        rc::gen::resize(4, rc::gen::container<std::string>(rc::gen::elementOf(std::string("qaszl"))));
    const auto one = *word, other = *word;
    RC_ASSERT(isSlipOf(one, other) == isSlipOf(other, one));
  }));
}

}  // namespace
}  // namespace radask::test
