#pragma once

#include <memory>
#include <optional>

#include "app/studies/library.h"
#include "app/studies/slices/file_stack.h"

namespace radask::ui {

using SharedStack = std::shared_ptr<const SliceStack>;

/// A stack for a viewport, where it came from, and how to begin showing it.
struct ShownStack {
  SeriesEntry series;
  std::shared_ptr<const FileStack> source;
  SharedStack stack;  // `source` or a reformat of it; null in an empty viewport
  std::optional<Plane> reformat;
  int firstSlice = 0;
  std::optional<Window> firstWindow;
};

}  // namespace radask::ui
