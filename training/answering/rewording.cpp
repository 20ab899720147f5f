#include "training/answering/rewording.h"

#include <random>
#include <vector>

#include "inference/text/unicode.h"

namespace radask {
namespace {

struct Rule {
  UnicodePattern pattern;
  std::vector<std::string_view> replacements;

  Rule(const std::string& words, std::initializer_list<std::string_view> others)
      : pattern("(?i)\\b(?:" + words + ")\\b"), replacements(others) {}
};

const std::string thisImage = "(?:this|the) (?:image|picture)";

/// Whole sentences come first, so that the later rules vary their words too.
// clang-format off
const Rule rules[]{
    {"^(?:what|which) .*\\b(?:modality|imaging method)\\b[^,]*$|^how (?:was|is) " + thisImage + " taken",
     {"modality", "what modality is this", "what kind of study is this", "what type of exam is this",
      "which imaging technique was used", "how was this acquired", "name the modality", "study type",
      "which modality", "what sort of examination are we looking at"}},
    {"^(?:in )?(?:what|which) (?:is the )?(?:\\w+ )?plane\\b[^,]*$",
     {"plane", "which plane", "what is the orientation of this slice", "name the imaging plane",
      "what view is this", "which section plane is this", "slice orientation", "how is this study oriented",
      "view", "plane of section", "in which projection was this obtained"}},
    {"^which part of the body does this image belong to|^where does the (?:picture show|image represent in the body)",
     {"body part", "which body region is this", "what region was scanned", "what area of the body is this",
      "which anatomical region is shown", "where in the body is this", "body region"}},
    {"^(?:what|which) (?:is (?:the|one) )?organ systems?\\b[^,]*$",
     {"organ system", "which body system is this", "name the organ system", "what system are we looking at"}},
    {"^what (?:is the mr weighting|type of mri is).*", {"mr weighting", "which sequence is this",
      "what pulse sequence was used", "which weighting", "mri sequence"}},
    {"^what (?:diseases are included in the picture|abnormality is seen in the image|is the primary abnormality.*)",
     {"diagnosis", "what is the diagnosis", "what pathology is present", "findings", "what is wrong here",
      "name the disease"}},
    {"^does the picture contain (.+)|^is there (?:an? )?(?!an[y ])(.+)",
     {"is there $1$2", "any $1$2", "can you see $1$2", "do you see $1$2", "does this show $1$2",
      "is $1$2 visible", "$1$2 present", "$1$2 seen", "$1$2 visible", "is $1$2 included", "is $1$2 in view", "$1$2 in fov", "any $1$2 here",
      "can you identify $1$2"}},
    {"^(?:is/are|are/is|are) there (?:any )?(.+)", {"is there $1", "are there $1", "any $1", "evidence of $1"}},
    {"^does the (.+) (?:appear|exist) in " + thisImage, {"is the $1 visible", "can you see the $1", "any $1"}},
    {"^can (.+) be observed", {"is there $1", "any $1", "do you see $1"}},
    {"^does the patient have", {"is there", "is there evidence of"}},
    {"^is this a study of the (.+)", {"is this the $1", "is this a $1 scan", "are we looking at the $1",
      "was the $1 scanned"}},
    {"^is this (?:an? )((?:\\S+ ?){1,3})$", {"$1", "was this a $1"}},
    {"^do any of the organs in the picture belong to (.+)", {"is any part of $1 shown", "any organs of $1"}},
    {"^which organs/organ (?:in the picture belong to|is part of) (?:the )?(\\w+) system.*",
     {"$1 organs", "name the $1 organs", "which organs are $1"}},
    {"^which is (bigger|smaller) in this image, ?(.+)", {"$2, which is $1", "$1, $2"}},
    {"^is this image taken via", {"is this", "was this acquired with", "is the modality"}},
    {"^where (?:is/are|is|are) (the .+?)(?: located)?(?: in " + thisImage + ")?$",
     {"where is $1", "location of $1", "locate $1", "$1 location", "where does $1 lie", "$1 where", "whereabouts is $1"}},
    {"^how many (\\w+) (?:are there |are shown |have existed )?in this image",
     {"number of $1", "count the $1", "how many $1 can you see", "$1 count"}},
    {"^how to treat", {"what is the treatment for", "treatment of", "tx for", "how would you manage"}},
    {"^how to prevent the occurrence of", {"how do you prevent", "prevention of"}},
    {"^what is the (?:function|effect) of (.+)", {"what does $1 do", "function of $1", "what is the role of $1"}},
    {"^what color (?:does|is) (the .+?)(?: show)? in the picture", {"color of $1", "what shade is $1", "$1 color"}},
    {"^what is the (shape|size) of (.+?)(?: in the picture| in this image| about this patient)?$", {"$2 $1"}},
    {"^what kind of symptoms will (.+) bring to the patient", {"symptoms of $1", "how does $1 present"}},
    {"^what is the main cause of", {"what causes", "cause of", "etiology of"}},
    {"^is the (\\w+) (normal|abnormal|healthy)", {"does the $1 look $2", "$1 $2"}},
    {"is/are", {"is", "are"}},
    {"organs/organ", {"organ", "organs"}},
    {"near/in", {"in", "near"}},
    {"largest", {"biggest"}}, {"biggest", {"largest"}}, {"bigger", {"larger"}},
    {"main|primary", {"main", "principal", "dominant"}},
    {"healthy", {"normal", "unremarkable", "ok"}},
    {"abnormality", {"lesion", "pathology", "abnormal finding"}},
    {"abnormalities", {"lesions", "pathology", "abnormal findings"}},
    {"disease", {"condition", "pathology"}},
    {"shown|seen|pictured|imaged|visualized|depicted", {"shown", "seen", "visible", "displayed", "demonstrated"}},
    {"belong to(?= the)", {"are part of"}},
    {"transverse(?= plane| section)", {"axial"}}, {"circulatory", {"cardiovascular"}}, {"digestive", {"gastrointestinal"}},
    {"rightmost", {"far right"}}, {"leftmost", {"far left"}}, {"chest", {"thorax"}}, {"pelvic cavity", {"pelvis"}}, {"color", {"colour", "shade"}},
    {"small bowel", {"small intestine"}}, {"mri", {"mr", "magnetic resonance"}},
    {"ct(?: scan)?", {"ct", "ct scan", "computed tomography"}},
    {"(?<=an? |this |the )x-ray", {"radiograph", "plain film"}},
    {"noncontrast", {"non-contrast", "unenhanced"}},
    {"taken", {"acquired", "obtained", "done"}},
    {"(?<!left |right |side )(?:in|of|on) " + thisImage + "$", {"", "here", "on this slice", "in fov"}},
    {"image|picture", {"image", "scan", "study", "slice"}},
    {"the patient's", {"the"}},
    {"^what is the", {"", "what's the", "tell me the", "name the"}},
    {"the|(?<!type )an?", {""}}};
// clang-format on

}  // namespace

std::string reworded(std::string question, int variant) {
  std::seed_seq seeds(question.begin(), question.end());
  std::mt19937 random(std::mt19937(seeds)() + variant);
  question.erase(question.find_last_not_of("?. ") + 1);
  for (const auto& [pattern, replacements] : rules) {
    if (random() % 2 == 0)
      question = pattern.replaceAll(question, replacements[random() % replacements.size()]);
  }
  return question;
}

std::string rewordingWords() {
  std::string words;
  for (const auto& rule : rules) {
    for (const auto replacement : rule.replacements) words.append(replacement) += ' ';
  }
  return words;
}

}  // namespace radask
