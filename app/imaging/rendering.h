#pragma once

#include <memory>
#include <optional>

#include <QString>

#include "app/imaging/frame.h"
#include "app/imaging/orientation.h"
#include "app/imaging/window_presets.h"
#include "inference/engine/picture.h"

namespace radask {

class ImageFile;

/// Names a picture: with the file at hand, this is enough to make it again.
struct PictureName {
  QString path;
  QString fileHash;
  int frame = 1;
  std::optional<Window> window;  // none: as the file says
  QString reformat;              // empty, or a cut through the volume whose first slice is named above
  bool operator==(const PictureName&) const = default;
};

struct Rendering {
  PictureName name;
  Picture picture;  // whole, in standard orientation and true aspect
  SideLayout sides = SideLayout::Facing;
};

/// Opens a picture's file. Throws an Error if it is gone, or has changed since the picture was named.
std::shared_ptr<const ImageFile> openUnchanged(const PictureName& picture);

/// The one way from a frame to the picture that users and models see, under the window in `name`.
Rendering render(const Frame& frame, PictureName name);

/// Decodes, names and renders a frame of a file.
Rendering render(const ImageFile& file, int frame = 1, std::optional<Window> window = {});

}  // namespace radask
