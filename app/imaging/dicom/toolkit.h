#pragma once

namespace radask::dicom {

/// Sets up DCMTK's dictionary, logger and parser, once. Call it before anything of DCMTK's reads a data set.
void configureToolkit();

}  // namespace radask::dicom
