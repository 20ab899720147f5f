#include "inference/text/shorthand.h"

#include <map>

#include "inference/text/unicode.h"

namespace radask {
namespace {

// clang-format off
const std::map<std::string, std::string> meanings{
    // Technique
    {"cxr", "chest x-ray"}, {"axr", "abdominal x-ray"}, {"xr", "x-ray"}, {"xray", "x-ray"}, {"u/s", "ultrasound"},
    {"usg", "ultrasound"}, {"ncct", "noncontrast ct"}, {"nect", "noncontrast ct"}, {"cect", "contrast ct"},
    {"noncon", "noncontrast"}, {"non-con", "noncontrast"}, {"gad", "gadolinium"}, {"t1w", "t1 weighted"},
    {"t1wi", "t1 weighted"}, {"t2w", "t2 weighted"}, {"t2wi", "t2 weighted"}, {"seq", "sequence"},
    {"sag", "sagittal"}, {"img", "image"},
    {"mammo", "mammogram"}, {"angio", "angiogram"}, {"acq", "acquired"},
    // Anatomy
    {"l", "left"}, {"lt", "left"}, {"l-sided", "left-sided"}, {"r", "right"}, {"rt", "right"},
    {"r-sided", "right-sided"}, {"l/r", "left or right"}, {"r/l", "right or left"}, {"b/l", "bilateral"},
    {"bilat", "bilateral"}, {"rul", "right upper lobe"}, {"rml", "right middle lobe"}, {"rll", "right lower lobe"},
    {"lul", "left upper lobe"}, {"lll", "left lower lobe"}, {"ruq", "right upper quadrant"},
    {"rlq", "right lower quadrant"}, {"luq", "left upper quadrant"}, {"llq", "left lower quadrant"},
    {"abd", "abdomen"}, {"abdo", "abdomen"}, {"gb", "gallbladder"}, {"cbd", "common bile duct"},
    {"panc", "pancreas"}, {"c-spine", "cervical spine"}, {"t-spine", "thoracic spine"}, {"l-spine", "lumbar spine"},
    {"gu", "genitourinary"}, {"msk", "musculoskeletal"}, {"resp", "respiratory"}, {"pulm", "pulmonary"},
    {"sys", "system"}, {"anat", "anatomical"},
    // Findings
    {"ptx", "pneumothorax"}, {"pna", "pneumonia"}, {"fx", "fracture"}, {"mets", "metastases"},
    {"ich", "intracranial hemorrhage"}, {"sah", "subarachnoid hemorrhage"}, {"sdh", "subdural hematoma"},
    {"edh", "epidural hematoma"}, {"sbo", "small bowel obstruction"}, {"aaa", "abdominal aortic aneurysm"},
    {"hcc", "hepatocellular carcinoma"}, {"ggo", "ground-glass opacity"}, {"abn", "abnormal"}, {"abnl", "abnormal"},
    {"nl", "normal"}, {"nml", "normal"}, {"wnl", "normal"}, {"dz", "disease"},
    // Notes
    {"dx", "diagnosis"}, {"ddx", "differential diagnosis"}, {"sx", "symptoms"},
    {"fxn", "function"}, {"pt", "patient"}, {"w/", "with "}, {"w/o", "without"}, {"w/out", "without"}, {"r/o", "rule out"},
    {"e/o", "evidence of"}, {"c/w", "consistent with"}, {"pls", "please"}};
// clang-format on

}  // namespace

std::string spelledOut(std::string_view text) {
  // "L spine" and "L 4" are taken whole, since their L is no side.
  static const UnicodePattern words(
      R"((?i)\bl (?:spine|[1-5]\b)|\bw/(?:o(?:ut)?\b)?|\b\p{L}/\p{L}\b|(?<!['’])\b[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)?)");
  return words.replaceEach(text, [](const std::string& word) {
    const auto found = meanings.find(lowerCased(word));
    const bool mayBeRadiotherapy = word == "RT";
    return found == meanings.end() || mayBeRadiotherapy ? word : found->second;
  });
}

}  // namespace radask
