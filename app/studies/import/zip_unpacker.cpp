#include "app/studies/import/zip_unpacker.h"

#include <QRegularExpression>
#include <QTemporaryFile>

#include "app/format.h"
#include "app/imaging/image_file.h"
#include "inference/error.h"

namespace radask::studies {
namespace {

/// Images shrink about threefold in a zip; the allowance is for small zips of masks, which shrink far more.
std::int64_t expansionLimit(std::int64_t zipBytes) {
  constexpr std::int64_t allowance = 256 << 20;
  constexpr std::int64_t ceiling = std::int64_t{64} << 30;
  return std::min(allowance + 100 * zipBytes, ceiling);
}

}  // namespace

ZipUnpacker::ZipUnpacker(const QString& zipPath, const QDir& folder)
    : zipPath_(zipPath), folder_(folder), zip_(zipPath, expansionLimit(QFileInfo(zipPath).size())) {}

std::optional<Candidate> ZipUnpacker::next() {
  if (!zip_.next()) return {};
  Candidate file{.path = targetPath(), .shownPath = zipPath_ + '/' + zip_.name()};
  targets_ << file.path;
  try {
    const auto firstBlock = zip_.read();
    if (!ImageFile::recognizes(firstBlock)) {
      file.settled = {.reason = looksLikeZip(firstBlock) ? "A zip inside a zip. Unpack the outer one first."
                                                         : notAnImageReason};
    } else if (!QFile::exists(file.path)) {
      unpack(firstBlock, file.path);
    }
  } catch (const Error& error) {
    file.settled = failure(error.what());
  }
  return file;
}

/// Keeps the zip's folders, which tell anonymous studies apart, but lets no name lead out of ours.
QString ZipUnpacker::targetPath() const {
  static const QRegularExpression separators(R"([/\\:])");
  auto parts = zip_.name().split(separators, Qt::SkipEmptyParts);
  parts.removeIf([](const QString& part) { return part == "." || part == ".."; });
  parts.prepend(QFileInfo(zipPath_).fileName());
  const auto path = folder_.filePath(parts.join('/'));
  return parts.size() == 1 || targets_.contains(path) ? QString("%1 (%2)").arg(path).arg(targets_.size())
                                                      : path;
}

void ZipUnpacker::unpack(QByteArray firstBlock, const QString& target) {
  folder_.mkpath(QFileInfo(target).path());
  QTemporaryFile copy(target);  // so that half a file is never taken for the whole
  bool written = copy.open();
  for (auto block = std::move(firstBlock); written && !block.isEmpty(); block = zip_.read()) {
    written = copy.write(block) == block.size();
  }
  if (!written || !copy.flush() || !copy.rename(target)) {
    throw Error("Cannot unpack {}: {}. Free some space in the workspace.", zipPath_, copy.errorString());
  }
  copy.setAutoRemove(false);
}

}  // namespace radask::studies
