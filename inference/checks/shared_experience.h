#pragma once

#include <functional>
#include <string>

#include "inference/files.h"

namespace radask {

/// Decides which of the words that a model has met may be passed on with it.
struct WordSharing {
  Path publicExperience;  // whose words are nobody's secret
  std::string answers;    // those that are passed on anyway
  std::function<bool(const std::string& stem)> isIdentity;
};

/// Copies an Experience without the words that may be somebody's name: all but public ones, those of answers,
/// and findings seen often enough to be answered. Returns false, and writes nothing, if it has no such word.
bool writeSharedExperience(const Path& source, const Path& target, const WordSharing& sharing);

}  // namespace radask
