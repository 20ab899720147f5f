#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <dcmtk/dcmdata/dcdeftag.h>

#include <QByteArray>

class DcmElement;
class DcmItem;

namespace radask::dicom {

/// A view of a data set or sequence item, in which blank attributes are absent and no locale applies.
/// Like the DCMTK objects behind it, it is for one thread at a time.
class Attributes {
 public:
  explicit Attributes(DcmItem* item = nullptr) : item_(item) {}
  explicit operator bool() const { return item_ != nullptr; }

  [[nodiscard]] DcmElement* element(const DcmTagKey& tag) const;
  [[nodiscard]] bool has(const DcmTagKey& tag) const;
  /// All values, undecoded, with backslashes between them.
  [[nodiscard]] QByteArray text(const DcmTagKey& tag) const;
  /// The values up to the first that is not a finite number.
  [[nodiscard]] std::vector<double> numbers(const DcmTagKey& tag) const;
  [[nodiscard]] std::optional<double> number(const DcmTagKey& tag) const;
  [[nodiscard]] std::optional<int> integer(const DcmTagKey& tag) const;
  /// The value as 16-bit words, whether its VR is US, SS or OW.
  [[nodiscard]] std::vector<std::uint16_t> words(const DcmTagKey& tag) const;
  /// A sequence's item; if there is none, a view without attributes.
  [[nodiscard]] Attributes item(const DcmTagKey& sequence, int index = 0) const;

 private:
  DcmItem* item_;
};

/// The attributes that apply to one frame.
class FrameAttributes {
 public:
  FrameAttributes(Attributes top, int index);

  [[nodiscard]] Attributes top() const { return top_; }
  /// What holds `tag`: the frame's functional group `group`, else the shared one, else the top level.
  [[nodiscard]] Attributes holding(const DcmTagKey& group, const DcmTagKey& tag) const;
  [[nodiscard]] std::vector<double> numbers(const DcmTagKey& group, const DcmTagKey& tag) const {
    return holding(group, tag).numbers(tag);
  }

 private:
  Attributes top_;
  Attributes shared_;
  Attributes own_;
};

}  // namespace radask::dicom
