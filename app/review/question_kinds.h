#pragma once

#include <QString>

// What an English question is about, told from its wording.

namespace radask {

/// "Is there an effusion?" does, and "Is it left or right?" does not.
bool asksYesOrNo(const QString& question);

/// "modality", "plane", "count", "size", "position", "yes/no", "abnormality", "organ" or "other".
QString typeOf(const QString& question);

/// What a yes/no question asks after: "pleural effusion" for "Is there a pleural effusion in this image?".
/// A question in no such frame stands for itself.
QString findingOf(const QString& question);

/// The first organ or body part that the question names; empty if none.
QString organIn(const QString& question);

}  // namespace radask
