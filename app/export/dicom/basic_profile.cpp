#include "app/export/dicom/basic_profile.h"

#include <dcmtk/config/osconfig.h>

#include <map>
#include <set>

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcuid.h>

#include "app/export/dicom/dicom_writing.h"
#include "app/imaging/dicom/character_set.h"
#include "app/models/resources.h"
#include "app/privacy/deidentifier.h"

namespace radask::dicom {
namespace {

enum class Action { Remove, Empty, Dummy, ReplaceUid, Redact, Keep };

/// Where the profile leaves a choice to the kind of object, this takes what is valid in all kinds.
Action actionFor(const QString& code, const DcmTag& tag) {
  if (code.endsWith("U*")) return Action::Keep;  // a sequence, whose items are cleaned in turn
  if (code == "U") return Action::ReplaceUid;
  if (tag.getEVR() == EVR_SQ)
    return code.startsWith('X') && tag != DCM_AcquisitionContextSequence ? Action::Remove : Action::Empty;
  if (code.endsWith('D')) return Action::Dummy;
  return code.endsWith('Z') ? Action::Empty : Action::Remove;
}

const std::map<DcmTagKey, Action>& profile() {
  static const auto actions = [] {
    std::map<DcmTagKey, Action> table;
    for (const auto& line : readLines(resourcePath("dicom/basic_profile.tsv"))) {
      if (line.starts_with('#')) continue;
      const auto cells = QString::fromStdString(line).split('\t');
      const DcmTag tag(cells[0].first(4).toUShort(nullptr, 16), cells[0].last(4).toUShort(nullptr, 16));
      table[tag] = actionFor(cells[1], tag);
    }
    return table;
  }();
  return actions;
}

bool isTechnicalText(const DcmTag& tag, Attributes item) {
  static const std::set<DcmTagKey> ofDevices{DCM_Manufacturer,
                                             DCM_ManufacturerModelName,
                                             DCM_SoftwareVersions,
                                             DCM_ConvolutionKernel,
                                             DCM_FilterType,
                                             DCM_SequenceName,
                                             DCM_PulseSequenceName,
                                             DCM_ImagedNucleus,
                                             DCM_RescaleType,
                                             DCM_ModalityLUTType,
                                             DCM_StackID};
  static const std::set<DcmTagKey> ofCodes{DCM_CodeValue, DCM_CodingSchemeDesignator, DCM_CodeMeaning};
  static const QByteArrayList publicSchemes{"DCM", "SCT", "SRT", "SNM3", "LN", "UCUM", "NCIt", "RADLEX"};
  return ofDevices.contains(tag) ||
         (ofCodes.contains(tag) && publicSchemes.contains(item.text(DCM_CodingSchemeDesignator)));
}

/// For what the profile does not list, which includes whatever the standard has gained since.
Action actionByKind(const DcmTag& tag, Attributes item) {
  constexpr int imageGroup = 0x0028;
  switch (DcmVR(tag.getEVR()).getValidEVR()) {
    case EVR_UI:
      return tag == DCM_SOPClassUID || dcmFindNameOfUID(item.text(tag).constData()) != nullptr
                 ? Action::Redact
                 : Action::ReplaceUid;
    case EVR_CS:
      return Action::Redact;
    case EVR_LO:
    case EVR_SH:
      return isTechnicalText(tag, item) ? Action::Redact : Action::Dummy;
    case EVR_DA:
    case EVR_DT:
    case EVR_TM:
    case EVR_PN:
    case EVR_ST:
    case EVR_LT:
    case EVR_UT:
    case EVR_UC:
      return Action::Dummy;
    case EVR_OW:
      return tag.getGroup() == imageGroup ? Action::Keep : Action::Remove;  // lookup tables
    case EVR_AE:
    case EVR_AS:
    case EVR_UR:
    case EVR_OB:
    case EVR_OV:
    case EVR_UN:
      return Action::Remove;
    default:
      return Action::Keep;
  }
}

Action actionOn(const DcmTag& tag, Attributes item) {
  const int group = tag.getGroup();
  const bool isCurveOrOverlay = group >> 8 == 0x50 || group >> 8 == 0x60;
  const bool isUnknown = DcmTag(tag.getXTag()).getEVR() == EVR_UNKNOWN;
  if (tag.isPrivate() || isCurveOrOverlay || isUnknown || tag.isGroupLength() || group < 8 ||
      tag == DCM_SpecificCharacterSet)
    return Action::Remove;
  const auto listed = profile().find(tag);
  if (listed != profile().end() && (listed->second != Action::Keep || tag.getEVR() == EVR_SQ))
    return listed->second;
  return actionByKind(tag, item);
}

class Cleaner {
 public:
  explicit Cleaner(const Deidentifier& deidentifier) : deidentifier_(deidentifier) {}

  void clean(DcmItem& item, QByteArray characterSet) const {
    const Attributes attributes(&item);
    if (const auto own = attributes.text(DCM_SpecificCharacterSet); !own.isEmpty()) characterSet = own;
    std::vector<std::pair<DcmElement*, Action>> plan;  // first, since an action may depend on a neighbour
    for (DcmObject* object = nullptr; (object = item.nextInContainer(object)) != nullptr;)
      plan.emplace_back(static_cast<DcmElement*>(object), actionOn(object->getTag(), attributes));

    for (const auto& [element, action] : plan) {
      if (action == Action::Remove) {
        delete item.remove(element);
      } else if (action == Action::Keep) {
        for (DcmObject* child = nullptr;
             !element->isLeaf() && (child = element->nextInContainer(child)) != nullptr;)
          clean(static_cast<DcmItem&>(*child), characterSet);
      } else if (!element->isEmpty()) {
        const bool isText = action != Action::Empty && element->isaString();
        const auto text = isText ? decodedText(attributes, element->getTag(), characterSet) : QString();
        element->clear();
        if (isText) element->putString(replacement(action, element->getVR(), text).toUtf8().constData());
      }
    }
  }

 private:
  [[nodiscard]] QString replacement(Action action, DcmEVR vr, const QString& text) const {
    auto values = action == Action::Redact || vr == EVR_UI ? text.split('\\') : QStringList(text);
    for (auto& value : values) {
      if (vr == EVR_UI) {
        const bool isStandard = action == Action::Redact && value.startsWith("1.2.840.10008.");
        if (!isStandard) value = replacedUid(deidentifier_.pseudonyms(), value);
      } else if (action != Action::Redact || namesSomeone(value)) {
        value = dummy(vr);
      }
    }
    return values.join('\\');
  }

  /// In lower case, so that a folder called "primary" or "exact" does not make a name of a code string.
  [[nodiscard]] bool namesSomeone(const QString& value) const {
    return deidentifier_.redactor()(value.toLower()).contains(Redactor::mark);
  }

  static QString dummy(DcmEVR vr) {
    static const std::map<DcmEVR, QString> others{
        {EVR_DA, "19000101"}, {EVR_DT, "19000101"}, {EVR_TM, "000000"},  {EVR_AS, "000Y"},
        {EVR_DS, "0"},        {EVR_IS, "0"},        {EVR_PN, "REMOVED^"}};
    return others.contains(vr) ? others.at(vr) : "REMOVED";
  }

  const Deidentifier& deidentifier_;
};

}  // namespace

void applyBasicProfile(DcmItem& dataset, const Deidentifier& deidentifier) {
  Cleaner(deidentifier).clean(dataset, {});
}

}  // namespace radask::dicom
