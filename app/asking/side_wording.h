#pragma once

#include <QString>

#include "app/imaging/orientation.h"
#include "inference/weights/model_folder.h"

namespace radask {

/// Whether the label has a left or right that does not say whose it is: "Upper Left" has, but "left lung",
/// which is the patient's by definition, has not.
bool hasBareSide(const QString& label);

/// The answer in words that cannot mislead about the side, such as "patient's right (image left)".
QString wordAnswer(const KnownAnswer& answer, SideLayout layout);

/// Whether a question speaks of left or right without tying it to the image.
bool asksAboutPatientSide(const QString& question);

}  // namespace radask
