#pragma once

#include "app/imaging/image_info.h"

namespace radask::studies {

/// What tells a file's patient from all others, its study from the patient's others, and its series from
/// the study's others. Where headers leave doubt, files are kept apart: a split costs a click, a merge
/// misleads.
struct Identity {
  QString patient;
  QString study;
  QString series;
  QString folder;  // set if it is all that is known of patient and study
};

Identity identify(const QString& path, const ImageInfo& info, const Placement& placement);

}  // namespace radask::studies
