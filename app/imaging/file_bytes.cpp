#include "app/imaging/file_bytes.h"

#include <QFileInfo>
#include <QtEndian>

#include <openssl/evp.h>
#include <openssl/sha.h>

#include "app/format.h"
#include "app/imaging/refusal.h"

namespace radask {
namespace {

[[noreturn]] void refuseUnreadable(const QFile& file) {
  throw Refusal("{}. Check its permissions and its drive.", file.errorString());
}

void openForReading(QFile& file) {
  // Asked first, since opening a pipe would wait for ever.
  if (const QFileInfo info(file); !info.isFile()) {
    throw Refusal("{}. Check the path.", info.exists() ? "it is not a file" : "there is no such file");
  }
  if (!file.open(QFile::ReadOnly | QFile::Unbuffered)) refuseUnreadable(file);
}

}  // namespace

MappedFile::MappedFile(const QString& path) : file_(path) {
  openForReading(file_);
  const auto* data = file_.map(0, file_.size());
  if (data == nullptr) refuseUnreadable(file_);
  bytes_ = {data, file_.size()};
}

QByteArray readStart(const QString& path, qsizetype length) {
  QFile file(path);
  openForReading(file);
  return file.read(length);
}

std::int64_t fingerprint(const QString& path) {
  constexpr qint64 sampleLength = 4096;
  QFile file(path);
  openForReading(file);
  const auto size = file.size();
  const auto lastStart = std::max<qint64>(0, size - sampleLength);
  auto samples = QByteArray::number(size);
  for (const auto start : {qint64{0}, lastStart / 2, lastStart}) {
    file.seek(start);
    samples += file.read(sampleLength);
  }
  std::array<uchar, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const uchar*>(samples.constData()), samples.size(), digest.data());
  return qFromBigEndian<qint64>(digest.data());
}

// OpenSSL uses the processor's SHA instructions; QCryptographicHash does not.
QString sha256(const QString& path) {
  QFile file(path);
  openForReading(file);
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_DigestInit(context.get(), EVP_sha256());
  QByteArray block(1 << 16, Qt::Uninitialized);
  while (const auto length = file.read(block.data(), block.size())) {
    if (length < 0) refuseUnreadable(file);
    EVP_DigestUpdate(context.get(), block.data(), length);
  }
  std::array<uchar, SHA256_DIGEST_LENGTH> digest{};
  EVP_DigestFinal(context.get(), digest.data(), nullptr);
  return QString::fromLatin1(QByteArrayView(digest).toByteArray().toHex());
}

}  // namespace radask
