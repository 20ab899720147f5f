#pragma once

#include <QString>

namespace radask {

class Deidentifier;

/// Copies a DICOM image under the Basic Profile. It does not look for burned-in text. Throws a Refusal if the
/// file is of a kind that cannot be copied.
void writeDeidentifiedCopy(const QString& source, const QString& target, const QString& pseudonym,
                           const Deidentifier& deidentifier);

}  // namespace radask
