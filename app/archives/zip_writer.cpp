#include "app/archives/zip_writer.h"

#include <archive.h>
#include <archive_entry.h>

#include <QFile>

#include "app/format.h"
#include "inference/error.h"

namespace radask {

ZipWriter::ZipWriter(const QString& path) : file_(path), archive_(archive_write_new(), archive_write_free) {
  require(file_.open(QFile::WriteOnly));
  archive_write_set_format_zip(archive_.get());
  archive_write_zip_set_compression_store(archive_.get());
  require(archive_write_open_fd(archive_.get(), file_.handle()) == ARCHIVE_OK);
}

void ZipWriter::add(const QString& name, QIODevice& content) {
  constexpr int blockLength = 1 << 20;
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  archive_entry_set_pathname(entry.get(), name.toUtf8());
  archive_entry_set_mode(entry.get(), AE_IFREG | 0600);
  archive_entry_set_size(entry.get(), content.size());
  require(archive_write_header(archive_.get(), entry.get()) == ARCHIVE_OK);
  while (!content.atEnd()) {
    const auto block = content.read(blockLength);
    if (block.isEmpty()) throw Error("Cannot read {}: {}.", name, content.errorString());
    require(archive_write_data(archive_.get(), block.data(), block.size()) == block.size());
  }
}

void ZipWriter::commit() { require(archive_write_close(archive_.get()) == ARCHIVE_OK && file_.commit()); }

void ZipWriter::require(bool succeeded) const {
  if (succeeded) return;
  const auto cause =
      file_.error() != QFile::NoError ? file_.errorString() : qt_error_string(archive_errno(archive_.get()));
  throw Error("Cannot write {}: {}. Check the folder and its free space.", file_.fileName(), cause);
}

}  // namespace radask
