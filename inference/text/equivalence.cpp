#include "inference/text/equivalence.h"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include <fmt/ranges.h>

#include "inference/text/unicode.h"

namespace radask {
namespace {

/// A narrower answer is no synonym: "CT" and "CT with contrast" stay apart, as do "nodule" and "nodules".
constexpr std::array synonyms{
    "x-ray|xray|radiograph|plain film|xr - plain film|x-ray plain film|xray - plain film|plain film xray",
    "chest x-ray|chest xray|chest radiograph|cxr",
    "ct|ct scan|computed tomography",
    "ct noncontrast|non-contrast ct|noncontrast ct",
    "ct with iv contrast|ct w/contrast (iv)",
    "ct with gi and iv contrast|ct - gi & iv contrast|contrast ct with gi and iv contrast",
    "mri|mr",
    "t1|t1 weighted|mr - t1 weighted|mri - t1 weighted",
    "t2|t2 weighted|mr - t2 weighted|mri - t2 weighted",
    "flair|mr - flair|mri - flair|flair mri",
    "dwi|mri - dwi|mr - dwi diffusion weighted|mri diffusion weighted|diffusion weighted imaging (dwi)",
    "ultrasound|us - ultrasound",
    "angiogram|an - angiogram",
    "mammogram|mammograph",
    "contrast|with contrast",
    "noncontrast|non-contrast|non-enhanced",
    "iv|iv contrast",
    "gi and iv|oral and iv",
    "axial|axial plane|transverse|transverse plane",
    "coronal|coronal plane",
    "sagittal|sagittal plane",
    "pa|posteroanterior",
    "ap|anteroposterior",
    "head|skull and contents",
    "spine|spine and contents",
    "chest|thorax",
    "pelvis|pelvic cavity",
    "gi|gastrointestinal",
    "lung|lungs",
    "both lungs|both lung|bilateral lungs",
    "both|both sides|bilateral",
    "kidney|kidneys",
    "breast|breasts",
    "colon|large bowel",
    "small bowel|small intestine",
    "right upper lobe|upper right lobe",
    "right lower lobe|lower right lobe",
    "left upper lobe|upper left lobe",
    "left lower lobe|lower left lobe",
    "cardiomegaly|cardiomegal|cardiomega",
    "nodule|noudle",
    "brain|barin",
    "gray|grey",
    "store urine|storage of urine",
    "0|zero|none",
    "1|one",
    "2|two",
    "3|three",
    "4|four",
    "5|five",
    "6|six"};

/// Signs that change a meaning count as words, and so do the commas between items. "1,5" is one number.
std::vector<std::string> wordsIn(std::string_view answer) {
  static const UnicodePattern words(R"([\p{L}\p{M}\p{N}']+(?:[.,]\d+)?|\.\d+|[<>+%,]|-$)");
  auto found = words.matches(icu::UnicodeString::fromUTF8(answer).foldCase());
  std::erase(found, "the");
  if (found.size() > 1 && found.front() == "a") found.erase(found.begin());
  for (auto& word : found) std::erase(word, '\'');
  return found;
}

std::string joined(const auto& words) { return fmt::to_string(fmt::join(words, " ")); }

std::string firstSynonymOf(const std::string& words) {
  static const auto firsts = [] {
    std::map<std::string, std::string> table;
    for (const std::string_view group : synonyms) {
      const auto first = joined(wordsIn(group.substr(0, group.find('|'))));
      for (const auto each : group | std::views::split('|'))
        table[joined(wordsIn(std::string_view(each)))] = first;
    }
    return table;
  }();
  const auto found = firsts.find(words);
  return found == firsts.end() ? words : found->second;
}

}  // namespace

std::string equivalenceKey(std::string_view answer) {
  auto words = wordsIn(answer);
  if (words.empty()) return std::string(answer);
  if (const auto whole = joined(words); firstSynonymOf(whole) != whole)
    words = wordsIn(firstSynonymOf(whole));
  std::ranges::replace(words, std::string("and"), std::string(","));
  std::vector<std::string> items;
  for (const auto item : words | std::views::split(std::string(","))) {
    if (!item.empty()) items.push_back(firstSynonymOf(joined(item)));
  }
  std::ranges::sort(items);
  return fmt::to_string(fmt::join(items, ";"));
}

}  // namespace radask
