#include <rapidcheck.h>

#include "inference/checks/findings.h"
#include "inference/checks/question_form.h"
#include "inference/explain/hiding.h"
#include "tests/support/engine_test.h"

namespace radask::test {
namespace {

using testing::ElementsAre;

const std::vector<KnownAnswer> answers{
    {"Yes"},          {"no"}, {"Liver"}, {"Heart"},        {"Right Lung"}, {"lung"},
    {"T1"},           {"t2"}, {"FLAIR"}, {"left"},         {"right"},      {"contrast"},
    {"Non-contrast"}, {"CT"}, {"MRI"},   {"liver cancer"}, {"abnormal"}};

std::string allowedBy(std::string_view question) {
  const auto reading = QuestionReader(answers)(question);
  std::string labels = reading.unknownOption.empty() ? "" : "?" + reading.unknownOption;
  for (const int answer : reading.fitting) labels += (labels.empty() ? "" : "|") + answers[answer].label;
  return labels;
}

std::string findingOf(std::string_view question) {
  std::string words;
  for (const auto& word : findingIn(question)) words += (words.empty() ? "" : " ") + word.text;
  return words;
}

TEST(QuestionForm, DecidesWhichAnswersFit) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"Is the liver enlarged?", "Yes|no"},
      {"In this image, does the heart look big", "Yes|no"},
      {"Any evidence of a fracture or a dislocation?", "Yes|no"},
      {"Is there a fracture or a dislocation?", "Yes|no"},
      {"Is the liver normal or not?", "Yes|no"},
      {"Does it contain the organ which pumps blood?", "Yes|no"},
      {"Can you see the liver?", "Yes|no"},
      {"Can you tell me which organ this is?", ""},
      {"Which organ or structure is shown?", ""},
      {"In what plane is this?", ""},
      {"pneumothorax", "Yes|no"},
      {"Size of the mass?", ""},
      {"lungs normal", "Yes|no"},
      {"organ seen?", ""},
      {"There is a mass in which organ?", ""},
      {"Is this a CT or an MRI?", "CT|MRI"},
      {"ct or mri", "CT|MRI"},
      {"Which organ is abnormal, heart or liver?", "Liver|Heart"},
      {"Which is bigger,liver or right lung ?", "Liver|Right Lung|right"},
      {"Is this a T1 weighted, T2 weighted, or FLAIR image?", "T1|t2|FLAIR"},
      {"Is this a contrast CT or a non contrast CT?", "contrast|Non-contrast"},
      {"Is this the liver or the pancreas?", "?pancreas"}};
  for (const auto& [question, allowed] : cases) EXPECT_EQ(allowedBy(question), allowed) << question;
}

TEST(QuestionForm, AModelWithoutYesAndNoIsLeftFree) {
  EXPECT_THAT(QuestionReader({{"present"}, {"no"}})("Is there a mass?").fitting, ElementsAre());
}

TEST(QuestionForm, CaseSpacingAndTheQuestionMarkDoNotMatter) {
  const std::vector<std::string> vocabulary{"is",    "which", "or",  ",",   "the",  "liver",
                                            "heart", "there", "not", "you", "mass", "é"};
  EXPECT_TRUE(rc::check([&] {
    std::string plain, sloppy;
    for (auto word : *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(vocabulary))) {
      plain += word + ' ';
      if (*rc::gen::arbitrary<bool>() && word[0] >= 'a' && word[0] <= 'z')
        word[0] = static_cast<char>(word[0] - 'a' + 'A');
      sloppy += *rc::gen::element<std::string>(" ", "  ", "\t") + word;
    }
    RC_ASSERT(allowedBy(plain + '?') == allowedBy(sloppy));
    RC_ASSERT(findingOf(plain + '?') == findingOf(sloppy));
  }));
}

TEST(Findings, AreWhatIsLeftOfAQuestion) {
  EXPECT_EQ(findingOf("Is there any evidence of a pulmonary embolism on this CT?"), "pulmonary embolism");
  EXPECT_EQ(findingOf("Can a mass be observed in the lower left lung?"), "mass lung");
  for (const auto* question :
       {"Does the picture contain liver?", "Is this a T1 weighted MRI?", "Is the lung healthy?",
        "Can you make out the spleen?", "Is there an organ that can digest food?"}) {
    EXPECT_EQ(findingOf(question), "") << question;
  }
}

TEST(Findings, CountEachPositivePictureOnce) {
  Findings findings;
  findings.addPositive("Is there a haemorrhage?", 1);
  findings.addPositive("Are hemorrhages seen?", 1);
  findings.addPositive("Does the brain show hemorrhage?", 2);
  findings.addPositive("Is there no hemorrhage?", 3);
  findings.addPositive("Are there masses?", 4);
  findings.addPositive("Any PTX?", 5);
  const auto positives = [&](const char* question) { return findings.positivesFor(findingIn(question)); };
  EXPECT_EQ(positives("Hemorrhage?"), 2);
  EXPECT_EQ(positives("Is there a brain haemorrhage?"), 1);
  EXPECT_EQ(positives("Is there a renal hemorrhage?"), 0);
  EXPECT_EQ(positives("Is there a mass?"), 1);
  EXPECT_EQ(positives("Is there a pneumothorax?"), 1);
}

TEST(Hiding, PaintsTheHottestFifthInTheMeanColour) {
  const Picture picture{4, 2, 1, {0, 0, 0, 0, 80, 80, 80, 80}};
  // A letterboxed grid, whose rows 1 and 2 lie on the picture.
  HeatMap map{4, std::vector<float>(16), {0, -0.5, 1, 2}};
  map.values[0] = map.values[1] = map.values[5] = map.values[11] = 1;
  EXPECT_THAT(withHidden(picture, hottestFifthOf(map)).pixels, ElementsAre(0, 40, 0, 0, 80, 80, 80, 40));
}

}  // namespace
}  // namespace radask::test
