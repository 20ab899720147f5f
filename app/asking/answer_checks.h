#pragma once

#include <QString>

#include "inference/engine/engine.h"

// The engine's doubts and checks, in the user's words.

namespace radask {

/// Why an answer is withheld.
QString reasonFor(const Doubt& doubt);
/// Why a map should not be believed; empty if it passed.
QString warningFor(const MapCheck& check);

/// Did the model look? It is asked the same question about other pictures, blank ones among them.
struct Dependence {
  int others = 0;
  int sameAnswer = 0;

  [[nodiscard]] bool onImage() const { return sameAnswer < 0.85 * others; }
  [[nodiscard]] QString text() const;
};

}  // namespace radask
