#include "app/archives/zip_reader.h"

#include <archive.h>
#include <archive_entry.h>

#include <QFile>
#include <QLocale>

#include "app/format.h"
#include "inference/error.h"

namespace radask {
namespace {

constexpr int blockLength = 1 << 16;

}  // namespace

bool looksLikeZip(QByteArrayView start) { return start.startsWith("PK\x03\x04"); }

ZipReader::ZipReader(const QString& path, std::int64_t maxExpandedBytes)
    : path_(path), maxExpandedBytes_(maxExpandedBytes), archive_(archive_read_new(), archive_read_free) {
  archive_read_support_format_zip(archive_.get());
  if (archive_read_open_filename(archive_.get(), QFile::encodeName(path), blockLength) != ARCHIVE_OK) fail();
}

bool ZipReader::next() {
  archive_entry* entry = nullptr;
  do {
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) return false;
    if (status < ARCHIVE_WARN) fail();
  } while (archive_entry_filetype(entry) != AE_IFREG);
  name_ = QString::fromUtf8(archive_entry_pathname(entry));
  declaredBytes_ = expandedBytes_ + std::min<std::int64_t>(archive_entry_size(entry), maxExpandedBytes_ + 1);
  return true;
}

QByteArray ZipReader::read() {
  // An honest declaration saves expanding up to the limit.
  if (std::max(declaredBytes_, expandedBytes_) > maxExpandedBytes_) {
    throw Error(
        "Cannot read {}: it expands to more than the limit of {}. If you trust it, unpack it yourself.",
        path_, QLocale::c().formattedDataSize(maxExpandedBytes_, 0));
  }
  QByteArray block(blockLength, Qt::Uninitialized);
  const auto length = archive_read_data(archive_.get(), block.data(), block.size());
  if (length < 0) fail();
  expandedBytes_ += length;
  block.truncate(length);
  return block;
}

void ZipReader::fail() const {
  const auto cause = QString::fromUtf8(archive_error_string(archive_.get())).trimmed();
  throw Error("Cannot read {}: it is damaged or encrypted ({}). Copy it again, or unpack it yourself.", path_,
              cause);
}

}  // namespace radask
