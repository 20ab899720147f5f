#pragma once

#include "app/studies/library.h"
#include "app/studies/slices/file_stack.h"

namespace radask {

struct NamedSlice {
  std::shared_ptr<const FileStack> source;  // the file's series if it was imported, and otherwise the file
  std::shared_ptr<const SliceStack> stack;  // `source`, or its reformat
  int index = 0;
};

/// Finds the slice that a picture's name stands for; `stack->render(index, window)` makes it again.
/// Throws an Error if its file or volume is gone or has changed.
NamedSlice findSlice(const StudyLibrary& library, const PictureName& picture);

}  // namespace radask
