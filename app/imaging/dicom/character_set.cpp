#include "app/imaging/dicom/character_set.h"

#include <algorithm>

#include <dcmtk/dcmdata/dcelem.h>
#include <dcmtk/dcmdata/dcspchrs.h>

#include <QByteArrayList>

namespace radask::dicom {
namespace {

/// Scanners often declare one ISO 2022 set alone, which DCMTK refuses.
QByteArray wellFormed(QByteArray characterSet) {
  if (characterSet.contains('\\') || !characterSet.startsWith("ISO 2022 IR ")) return characterSet;
  static const QByteArrayList multiByte{"58", "87", "149", "159"};
  return multiByte.contains(characterSet.sliced(12)) ? '\\' + characterSet
                                                     : characterSet.replace(" 2022 ", "_");
}

}  // namespace

QString decodedText(Attributes attributes, const DcmTagKey& tag, const QByteArray& characterSet) {
  const auto bytes = attributes.text(tag);
  const bool plain = std::ranges::all_of(bytes, [](uchar byte) { return byte < 0x80 && byte != '\x1B'; });
  if (plain) return QString::fromLatin1(bytes);

  const OFString delimiters = DcmVR(attributes.element(tag)->getVR()).getDelimiterChars();
  DcmSpecificCharacterSet converter;
  OFString utf8;
  const bool converted = converter.selectCharacterSet(wellFormed(characterSet).constData()).good() &&
                         converter.convertString(bytes.constData(), bytes.size(), utf8, delimiters).good();
  return converted ? QString::fromUtf8(utf8.c_str()) : QString::fromLatin1(bytes);
}

}  // namespace radask::dicom
