#pragma once

#include <optional>

#include <QString>

#include "app/imaging/frame.h"

namespace radask {

/// Each plane's number is that of the patient axis that it cuts.
enum class Plane { Sagittal, Coronal, Axial };

/// What the picture's left and right mean for the patient.
enum class SideLayout {
  Facing,    // the patient's right is on the left: the convention, assumed where a file does not say
  Unrelated  // a sagittal or lateral view, whose left and right are front and back
};

/// Where each edge of a frame points: R or L, A or P, H or F, with further letters if it is oblique.
struct EdgeLetters {
  QString left;
  QString right;
  QString top;
  QString bottom;
};

Plane nearestPlane(const Orientation& orientation);

/// How radiologists view a plane: the patient's right or front on the left, the head or front at the top.
Orientation standardOrientation(Plane plane);

/// Transposes and flips a frame into standard orientation.
/// Frames without orientation stay as stored, and so do mammograms, which are stored as they are hung.
Frame inStandardOrientation(Frame frame);

/// For a frame in standard orientation.
SideLayout sideLayout(const Frame& frame);

/// None if the file does not say.
std::optional<EdgeLetters> edgeLetters(const Frame& frame);

/// Reads one value of DICOM's Patient Orientation, such as "L" or "FR".
std::optional<PatientVector> directionOf(const QString& letters);

}  // namespace radask
