#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <QFile>
#include <QMap>

namespace radask::test {

/// Returns `path`.
inline QString writeZip(const QString& path, const QMap<QString, QByteArray>& files) {
  auto* zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_open_filename(zip, QFile::encodeName(path));
  for (const auto& [name, bytes] : files.asKeyValueRange()) {
    auto* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.toUtf8());
    archive_entry_set_mode(entry, AE_IFREG | 0600);
    archive_entry_set_size(entry, bytes.size());
    archive_write_header(zip, entry);
    archive_write_data(zip, bytes.data(), bytes.size());
    archive_entry_free(entry);
  }
  archive_write_free(zip);
  return path;
}

}  // namespace radask::test
