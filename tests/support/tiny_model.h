#pragma once

#include "inference/weights/model_folder.h"

namespace radask::test {

/// Writes a whole model with seeded random weights into `folder`, which is created. It answers in
/// milliseconds and needs no download. It sees 32 pixels a side as a grid of 4 by 4, and reads 16 tokens.
void writeTinyModel(const Path& folder,
                    const std::vector<KnownAnswer>& answers = {
                        {"yes"}, {"no"}, {"liver"}, {"lung"}, {"Upper Left", Sides::Image}});
/// The same as an MMBERT that sees 64 pixels a side, and has no answers yet.
void writeTinyMmbert(const Path& folder);

}  // namespace radask::test
