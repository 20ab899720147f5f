#include "app/imaging/dicom/tag_list.h"

#include <dcmtk/dcmdata/dcdatset.h>
#include <dcmtk/dcmdata/dcfilefo.h>
#include <dcmtk/dcmdata/dcmetinf.h>
#include <dcmtk/dcmdata/dcuid.h>

#include "app/imaging/dicom/character_set.h"

namespace radask::dicom {
namespace {

QString valueOf(DcmItem& item, DcmElement& element, const QByteArray& characterSet) {
  if (!element.isLeaf()) return {};
  const auto length = element.getLengthField();
  if (length == DCM_UndefinedLength) return "(encapsulated)";
  const DcmVR vr(element.getVR());
  const Uint32 longestShown = vr.isaString() ? 65536 : 64;
  if (length > longestShown) return QString("(%1 bytes)").arg(length);
  auto text = decodedText(Attributes(&item), element.getTag(), characterSet);
  const char* meaning = vr.getEVR() == EVR_UI ? dcmFindNameOfUID(qPrintable(text)) : nullptr;
  return meaning == nullptr ? text : QString("%1 (%2)").arg(text, meaning);
}

void appendTags(DcmItem& item, int depth, QByteArray characterSet, std::vector<Tag>& tags) {
  constexpr int patientGroup = 0x0010;
  if (const auto own = Attributes(&item).text(DCM_SpecificCharacterSet); !own.isEmpty()) characterSet = own;
  for (DcmObject* element = nullptr; (element = item.nextInContainer(element)) != nullptr;) {
    DcmTag tag = element->getTag();
    tags.push_back({.depth = depth,
                    .number = QString(tag.toString().c_str()).toUpper(),
                    .name = tag.getTagName(),
                    .vr = tag.getVR().getValidVRName(),
                    .value = valueOf(item, static_cast<DcmElement&>(*element), characterSet),
                    .identifying = tag.getGroup() == patientGroup || tag.getEVR() == EVR_PN});
    if (element->ident() != EVR_SQ) continue;
    int count = 0;
    for (DcmObject* child = nullptr; (child = element->nextInContainer(child)) != nullptr;) {
      tags.push_back({.depth = depth + 1, .name = QString("Item %1").arg(++count)});
      appendTags(static_cast<DcmItem&>(*child), depth + 2, characterSet, tags);
    }
  }
}

}  // namespace

std::vector<Tag> listTags(DcmFileFormat& file) {
  std::vector<Tag> tags;
  appendTags(*file.getMetaInfo(), 0, {}, tags);
  appendTags(*file.getDataset(), 0, {}, tags);
  return tags;
}

}  // namespace radask::dicom
