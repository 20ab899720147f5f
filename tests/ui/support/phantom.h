#pragma once

#include "tests/app/imaging/synthetic_dicom.h"

namespace radask::test {

/// Writes an axial CT series into `folder`, and returns that.
///
/// It has 12 slices 3 mm apart, of 40 columns of 0.5 mm by 20 rows of 2 mm, under the window 400/40. Slice n,
/// from 0, is 5n HU all over, but slice 8 is 70 HU. Columns 4 to 11 of rows 2 to 5 are 1000 HU in each.
QString writePhantom(const QString& folder, const Attributes& changes = {});

}  // namespace radask::test
