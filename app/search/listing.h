#pragma once

#include <functional>

#include "app/search/search_item.h"

namespace radask {

/// A file, or one picture of it, that is to be searchable.
struct Listed {
  QString path;
  QString frame;  // as a table spells it; empty: the first for a data set, and otherwise every frame
  QString window;
  QString patient;  // as a table names them
  QString modality;
  ItemDescription description;
  bool mayBeNoImage = false;  // it was only found in a folder
};

/// The pictures of a DATASET with what it says of them, or an image file, or the files under a folder.
/// `stillListing` is called now and then, and may throw.
std::vector<Listed> listPictures(Workspace& workspace, const QString& nameOrPath,
                                 const std::function<void()>& stillListing);

std::vector<Listed> listImportedStudies(Workspace& workspace);

}  // namespace radask
