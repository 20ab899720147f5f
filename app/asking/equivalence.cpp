#include "app/asking/equivalence.h"

#include <QHash>
#include <QRegularExpression>

#include "app/datasets/scoring.h"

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
    "store urine|storage of urine"};

const QHash<QString, QString>& firstSynonyms() {
  static const auto table = [] {
    QHash<QString, QString> firsts;
    for (const QString group : synonyms) {
      for (const auto& words : group.split('|'))
        firsts[scoringKey(words)] = scoringKey(group.section('|', 0, 0));
    }
    return firsts;
  }();
  return table;
}

}  // namespace

QString equivalenceKey(const QString& answer) {
  // A comma between digits is a decimal point.
  static const QRegularExpression joints(R"(,? and |,(?!\d))", QRegularExpression::CaseInsensitiveOption);
  const auto& firsts = firstSynonyms();
  auto items = firsts.value(scoringKey(answer), answer).split(joints);
  for (auto& item : items) {
    item = scoringKey(item);
    item = firsts.value(item, item);
  }
  items.sort();
  return items.join(',');
}

}  // namespace radask
