#include "app/studies/slices/named_slice.h"

#include "app/format.h"
#include "app/studies/slices/reformat_stack.h"
#include "inference/error.h"

namespace radask {

NamedSlice findSlice(const StudyLibrary& library, const PictureName& picture) {
  const auto series = library.seriesOf(picture.path);
  const auto source =
      std::make_shared<const FileStack>(series ? library.files(series->id) : QStringList{picture.path});
  const auto plane = reformatPlane(picture);
  const auto stack = plane ? inPlane(source, *plane) : source;
  const auto index = stack->indexOf(picture);
  if (!index || stack->file(*index)->hash() != picture.fileHash) {
    throw Error("{} or its series has changed since this picture was made. Restore the original.",
                picture.path);
  }
  return {source, stack, *index};
}

}  // namespace radask
