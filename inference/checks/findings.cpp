#include "inference/checks/findings.h"

#include <algorithm>

namespace radask {
namespace {

const WordList phrasing(
    "a an the this that these those there here it its s is are was were be been being do does did can "
    "could has have had will would should may might any anything some of in on at to for with within from "
    "by via into as and or you we i me my please rule out still also see seen show shown contain exist "
    "appear appearance look observe visible visualize visualise present presence evidence evident sign "
    "suggest suggestive suggestion indicate indication indicative demonstrate detect identify find found "
    "note noted notice appreciate depict display reveal consistent likely possible obvious definite think "
    "taken given use used acquire obtain perform administer include image imaging picture photo scan study "
    "film slice acquisition done made make give they up captured lie part scanned fov exam patient person "
    "case left right upper lower side bilateral both");

const WordList technique(
    "ct cta mri mra x ray xray cxr radiograph plain ultrasound us sonogram pet mammogram angiogram "
    "modality t1 t2 flair dwi weighted sequence contrast noncontrast iv oral gi window plane section view "
    "radiography magnetic resonance computed tomography unenhanced gadolinium projection axial coronal "
    "sagittal saggital transverse frontal lateral ap pa");

const WordList anatomy(
    "tissue tract system respiratory digestive alimentary gastrointestinal urinary nervous circulatory "
    "cardiovascular head skull neck chest thorax thoracic abdomen abdominal pelvis pelvic cavity body "
    "organ brain brian cerebral cerebellum brainstem stem ventricle temporal lobe hemisphere eye ear "
    "parotid mandible tooth teeth larynx trachea esophagus lung pulmonary heart cardiac aorta diaphragm "
    "breast liver hepatic gallbladder spleen pancreas stomach duodenum small bowel intestine colon rectum "
    "kidney renal bladder uterus prostate spine spinal cord vertebra rib bone femur femoral humerus "
    "shoulder hip knee normal abnormal abnormality healthy unhealthy unremarkable ok");

/// By its spelling, since "noted" has the stem of "not".
bool negates(const Word& word) {
  static const std::set<std::string> negations{"no", "not", "without", "absent", "absence", "negative"};
  return negations.contains(word.text);
}

/// As in "Is there an organ that can digest food?"
bool describesAnOrgan(const Words& words) {
  static const WordList organs("organ tissue");
  static const WordList describing("that which used belong");
  const auto organ = std::ranges::find_if(words, [](const Word& word) { return organs.has(word); });
  return std::any_of(organ, words.end(), [](const Word& word) { return describing.has(word); });
}

std::set<std::string> stemsOf(const Words& words) {
  std::set<std::string> stems;
  for (const auto& word : words) stems.insert(word.stem);
  return stems;
}

}  // namespace

Words findingIn(std::string_view question) {
  auto words = wordsOf(question);
  if (describesAnOrgan(words)) return {};
  std::erase_if(words,
                [](const Word& word) { return phrasing.has(word) || technique.has(word) || negates(word); });
  return std::ranges::all_of(words, [](const Word& word) { return anatomy.has(word); }) ? Words() : words;
}

void Findings::addPositive(std::string_view question, std::uint32_t picture) {
  const bool isNegated = std::ranges::any_of(wordsOf(question), negates);
  if (const auto finding = findingIn(question); !finding.empty() && !isNegated)
    pictures[stemsOf(finding)].insert(picture);
}

int Findings::positivesFor(const Words& finding) const {
  const auto wanted = stemsOf(finding);
  std::set<std::uint32_t> positives;
  for (const auto& [stems, some] : pictures) {
    if (std::ranges::includes(stems, wanted)) positives.insert(some.begin(), some.end());
  }
  return static_cast<int>(positives.size());
}

}  // namespace radask
