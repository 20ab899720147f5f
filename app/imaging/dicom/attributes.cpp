#include "app/imaging/dicom/attributes.h"

#include <cmath>
#include <limits>

#include <dcmtk/dcmdata/dcelem.h>
#include <dcmtk/dcmdata/dcitem.h>

#include <QList>

namespace radask::dicom {

DcmElement* Attributes::element(const DcmTagKey& tag) const {
  if (item_ == nullptr) return nullptr;
  // Elements are sorted, so this stops sooner than DCMTK's own search, and it allocates nothing.
  for (auto* object = item_->nextInContainer(nullptr); object != nullptr && object->getTag() <= tag;
       object = item_->nextInContainer(object)) {
    if (object->getTag() == tag) return static_cast<DcmElement*>(object);
  }
  return nullptr;
}

bool Attributes::has(const DcmTagKey& tag) const {
  auto* found = element(tag);
  return found != nullptr && !found->isEmpty();
}

QByteArray Attributes::text(const DcmTagKey& tag) const {
  auto* found = element(tag);
  OFString value;
  if (found == nullptr || found->getOFStringArray(value).bad()) return {};
  return value.c_str();
}

std::vector<double> Attributes::numbers(const DcmTagKey& tag) const {
  std::vector<double> result;
  for (const auto& digits : text(tag).split('\\')) {
    bool valid = false;
    const double value = digits.toDouble(&valid);
    if (!valid || !std::isfinite(value)) break;
    result.push_back(value);
  }
  return result;
}

std::optional<double> Attributes::number(const DcmTagKey& tag) const {
  const auto values = numbers(tag);
  return values.empty() ? std::nullopt : std::optional(values.front());
}

std::optional<int> Attributes::integer(const DcmTagKey& tag) const {
  const auto value = number(tag);
  if (!value || std::abs(*value) > std::numeric_limits<int>::max()) return {};
  return static_cast<int>(*value);
}

std::vector<std::uint16_t> Attributes::words(const DcmTagKey& tag) const {
  auto* found = element(tag);
  if (found == nullptr || !found->isLeaf()) return {};
  std::vector<std::uint16_t> result(found->getLength() / 2);
  if (found->getPartialValue(result.data(), 0, 2 * result.size()).bad()) return {};
  return result;
}

Attributes Attributes::item(const DcmTagKey& sequence, int index) const {
  DcmItem* found = nullptr;
  if (element(sequence) != nullptr) item_->findAndGetSequenceItem(sequence, found, index);
  return Attributes(found);
}

FrameAttributes::FrameAttributes(Attributes top, int index)
    : top_(top),
      shared_(top.item(DCM_SharedFunctionalGroupsSequence)),
      own_(top.item(DCM_PerFrameFunctionalGroupsSequence, index)) {}

Attributes FrameAttributes::holding(const DcmTagKey& group, const DcmTagKey& tag) const {
  for (const auto groups : {own_, shared_}) {
    if (const auto candidate = groups.item(group); candidate.has(tag)) return candidate;
  }
  return top_;
}

}  // namespace radask::dicom
