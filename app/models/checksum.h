#pragma once

#include <QByteArrayView>
#include <QDir>

#include "inference/files.h"

namespace radask {

/// SHA-256 in hexadecimal. OpenSSL's is several times faster than Qt's, which matters for weights.
std::string sha256(QByteArrayView bytes);
std::string sha256OfFile(const Path& path);
/// As sha256OfFile, remembered in `cache` for as long as the file is not touched.
std::string rememberedSha256(const Path& path, const QDir& cache);

}  // namespace radask
