#pragma once

#include "inference/files.h"

namespace radask {

struct PublishedCheckpoint {
  Path file;
  Path tokenizerFolder;
  Path answersFile;  // one answer a line, in the order of the logits; empty if there is no answer head
};

/// Converts a checkpoint in the format of M3AE's or MMBERT's authors into a model folder in `target`, which
/// must exist.
void importCheckpoint(const PublishedCheckpoint& checkpoint, const Path& target);

}  // namespace radask
