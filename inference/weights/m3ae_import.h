#pragma once

#include "inference/files.h"

namespace radask {

struct M3aeCheckpoint {
  Path file;
  Path tokenizerFolder;
  Path answersFile;  // one answer a line, in the order of the logits; empty if there is no answer head
};

/// Converts a checkpoint in the format of M3AE's authors into a model folder in `target`, which must exist.
void importM3ae(const M3aeCheckpoint& checkpoint, const Path& target);

}  // namespace radask
