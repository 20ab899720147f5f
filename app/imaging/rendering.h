#pragma once

#include <optional>

#include <QString>

#include "app/imaging/frame.h"
#include "inference/engine/picture.h"

namespace radask {

class ImageFile;

/// Names a picture: with the file at hand, this is enough to make it again.
struct PictureName {
  QString path;
  QString fileHash;
  int frame = 1;
  std::optional<Window> window;  // none: as the file says
  bool operator==(const PictureName&) const = default;
};

/// What the picture's left and right mean for the patient.
enum class SideLayout {
  Facing,    // the patient's right is on the left: the convention, assumed where a file does not say
  Unrelated  // a sagittal or lateral view, whose left and right are front and back
};

struct Rendering {
  PictureName name;
  Picture picture;  // whole, in standard orientation and true aspect
  SideLayout sides = SideLayout::Facing;
};

/// The one way from a file to the picture that users and models see.
Rendering render(const ImageFile& file, int frame = 1, std::optional<Window> window = {});

/// Reads "WIDTH/LEVEL" or a preset's name.
Window parseWindow(const QString& text);

}  // namespace radask
