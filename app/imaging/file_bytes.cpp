#include "app/imaging/file_bytes.h"

#include <array>

#include <openssl/evp.h>
#include <openssl/sha.h>

#include <QFileInfo>
#include <QtEndian>

#include "app/format.h"
#include "app/imaging/refusal.h"

namespace radask {
namespace {

constexpr qint64 blockLength = 1 << 16;

using Digest = std::array<uchar, SHA256_DIGEST_LENGTH>;

[[noreturn]] void refuseUnreadable(const QFile& file) {
  throw Refusal("{}. Check its permissions and its drive.", file.errorString());
}

}  // namespace

InputFile::InputFile(const QString& path) : QFile(path) {
  // Asked first, since opening a pipe would wait for ever.
  if (const QFileInfo info(path); !info.isFile()) {
    throw Refusal("{}. Check the path.", info.exists() ? "it is not a file" : "there is no such file");
  }
  if (!QFile::open(ReadOnly)) refuseUnreadable(*this);
}

QByteArray InputFile::block(qint64 length) {
  auto bytes = read(length);
  if (error() != NoError) refuseUnreadable(*this);
  return bytes;
}

std::int64_t fingerprint(InputFile& file) {
  constexpr qint64 sampleLength = 4096;
  const auto size = file.size();
  const auto lastStart = std::max<qint64>(0, size - sampleLength);
  auto samples = QByteArray::number(size);
  for (const auto start : {qint64{0}, lastStart / 2, lastStart}) {
    file.seek(start);
    samples += file.block(sampleLength);
  }
  Digest digest{};
  SHA256(reinterpret_cast<const uchar*>(samples.constData()), samples.size(), digest.data());
  return qFromBigEndian<qint64>(digest.data());
}

bool haveSameBytes(const QString& firstPath, const QString& secondPath) {
  InputFile first(firstPath);
  InputFile second(secondPath);
  for (;;) {
    const auto bytes = first.block(blockLength);
    if (bytes != second.block(blockLength)) return false;
    if (bytes.isEmpty()) return true;
  }
}

// OpenSSL uses the processor's SHA instructions; QCryptographicHash does not.
QString sha256(const QString& path) {
  InputFile file(path);
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_DigestInit(context.get(), EVP_sha256());
  for (auto bytes = file.block(blockLength); !bytes.isEmpty(); bytes = file.block(blockLength)) {
    EVP_DigestUpdate(context.get(), bytes.constData(), bytes.size());
  }
  Digest digest{};
  EVP_DigestFinal(context.get(), digest.data(), nullptr);
  return QString::fromLatin1(QByteArrayView(digest).toByteArray().toHex());
}

}  // namespace radask
