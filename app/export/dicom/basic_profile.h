#pragma once

class DcmItem;

namespace radask {
class Deidentifier;
}

namespace radask::dicom {

/// Applies the Basic Application Level Confidentiality Profile of PS3.15, at every depth. Of what the profile
/// would let stay, only numbers, code strings and a few technical texts do.
void applyBasicProfile(DcmItem& dataset, const Deidentifier& deidentifier);

}  // namespace radask::dicom
