#include "ui/review/desk/case_picture.h"

#include "app/review/case_making.h"
#include "app/studies/slices/named_slice.h"
#include "inference/error.h"

namespace radask::ui {

CasePicture loadCasePicture(Workspace& workspace, const Case& subject) {
  CasePicture picture;
  try {
    const auto kept = ImageFile::open(keptPicture(workspace, subject).path);
    picture.keptSize = {kept->info().columns, kept->info().rows};
    try {
      const auto [source, stack, index] = findSlice(StudyLibrary(workspace), subject.picture);
      picture.slice = std::make_shared<const Slice>(index, stack->frame(index), stack->file(index));
      picture.sliceCount = stack->size();
      picture.window = subject.picture.window;
    } catch (const Error&) {
      picture.slice = std::make_shared<const Slice>(0, kept->frame(1), kept);
      picture.remark =
          QObject::tr("The file is gone or has changed. This is the picture that was kept of it.");
    }
  } catch (const Error& error) {
    picture.remark = error.what();
  }
  return picture;
}

}  // namespace radask::ui
