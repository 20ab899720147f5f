#pragma once

#include <random>

#include "tests/app/imaging/synthetic_dicom.h"

namespace radask::test {

/// A CT slice of 64 by 64 pixels at height `number`. Slices of different numbers have nothing in common.
inline SyntheticDicom noiseSlice(int number, const Attributes& changes = {}) {
  auto slice = ctSlice(number, {{"SOPClassUID", "1.2.840.10008.5.1.4.1.1.2"},
                                {"SOPInstanceUID", "1.3." + QByteArray::number(number)},
                                {"Rows", "64"},
                                {"Columns", "64"}});
  slice.attributes.insert(changes);
  slice.samples.resize(std::size_t{64} * 64);
  std::mt19937 random(number);
  for (int& sample : slice.samples) sample = static_cast<int>(random() % 4096);
  return slice;
}

}  // namespace radask::test
