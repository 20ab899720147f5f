#pragma once

#include "app/imaging/image_file.h"

/// PNG, JPEG and TIFF files.
namespace radask::raster {

bool looksLikeRaster(QByteArrayView start);

std::shared_ptr<const ImageFile> open(const QString& path);

}  // namespace radask::raster
