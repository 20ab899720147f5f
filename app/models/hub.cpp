#include "app/models/hub.h"

#include <QDir>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QSaveFile>
#include <QTimer>

#include "app/format.h"
#include "app/models/checksum.h"
#include "app/paths.h"
#include "inference/error.h"

namespace radask {
namespace {

using namespace std::chrono_literals;

Path hubCache() {
  const auto cacheHome = qEnvironmentVariable("XDG_CACHE_HOME", QDir::homePath() + "/.cache");
  return toPath(qEnvironmentVariable("HF_HUB_CACHE",
                                     qEnvironmentVariable("HF_HOME", cacheHome + "/huggingface") + "/hub"));
}

Path placeInCache(const HubFile& file) {
  const auto repository = "models--" + QString::fromStdString(file.repository).replace('/', "--");
  const auto relative = (toPath(repository) / "snapshots" / file.revision / file.name).lexically_normal();
  // A colleague's model folder names its own hub files, and must not make us write anywhere else.
  if (*relative.begin() != toPath(repository)) throw Error("{} is not the name of a hub file.", file.name);
  return hubCache() / relative;
}

Path placeInFolder(const HubFile& file) { return Path(file.repository).filename() / file.name; }

Error downloadFailure(const HubFile& file, const QString& cause) {
  return Error(
      "Cannot download {} from {}: {}. Check the connection or proxy and try again. Without internet, copy "
      "that file to FOLDER/{} and set RADASK_ENCODERS=FOLDER.",
      file.name, file.repository, cause, placeInFolder(file).string());
}

void download(const HubFile& file, const Path& target, const DownloadWatcher& watcher) {
  if (watcher && !watcher(QString::fromStdString(file.repository), 0, 0))
    throw downloadFailure(file, "it was stopped");
  QDir().mkpath(fromPath(target.parent_path()));
  QSaveFile output(fromPath(target));
  const auto writeFailure = [&] {
    return Error("Cannot write {}: {}. Free some space, or set HF_HOME to another disk.", target.string(),
                 output.errorString());
  };
  if (!output.open(QFile::WriteOnly)) throw writeFailure();

  auto url =
      QUrl(qEnvironmentVariable("HF_ENDPOINT", "https://huggingface.co")).adjusted(QUrl::StripTrailingSlash);
  const auto path = fmt::format("/{}/resolve/{}/{}", file.repository, file.revision, file.name);
  url.setPath(QDir::cleanPath(url.path() + QString::fromStdString(path)));
  QNetworkAccessManager network;
  network.setTransferTimeout(
      std::chrono::seconds(std::max(60, qEnvironmentVariableIntValue("HF_HUB_DOWNLOAD_TIMEOUT"))));
  auto* reply = network.get(QNetworkRequest(url));

  QEventLoop loop;
  QTimer ticker;
  QObject::connect(reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
  QObject::connect(reply, &QNetworkReply::readyRead, &loop, [&] {
    if (output.write(reply->readAll()) < 0) reply->abort();
  });
  ticker.callOnTimeout([&] {
    const auto total = reply->header(QNetworkRequest::ContentLengthHeader).toLongLong();
    if (watcher && !watcher(QString::fromStdString(file.repository), output.pos(), total)) reply->abort();
  });
  ticker.start(100ms);
  loop.exec();

  if (output.error() != QFile::NoError) throw writeFailure();
  if (reply->error() != QNetworkReply::NoError) throw downloadFailure(file, reply->errorString());
  if (!output.commit()) throw writeFailure();
}

Path placeOnThisMachine(const HubFile& file) {
  if (const auto folder = qEnvironmentVariable("RADASK_ENCODERS"); !folder.isEmpty()) {
    if (auto copy = toPath(folder) / placeInFolder(file); std::filesystem::exists(copy)) return copy;
  }
  return placeInCache(file);
}

}  // namespace

Path fetchFromHub(const HubFile& file, const QDir& checksumCache, const DownloadWatcher& watcher) {
  auto path = placeOnThisMachine(file);
  const bool isNew = !std::filesystem::exists(path);
  if (isNew) {
    if (QStringList{"1", "ON", "TRUE", "YES"}.contains(qEnvironmentVariable("HF_HUB_OFFLINE").toUpper()))
      throw downloadFailure(file, "HF_HUB_OFFLINE is set");
    download(file, path, watcher);
  }
  if (file.sha256.empty() || rememberedSha256(path, checksumCache) == file.sha256) return path;
  if (!isNew)
    throw Error("{} is damaged: it does not match its checksum. Delete it to have it downloaded again.",
                path.string());
  std::filesystem::remove(path);
  throw downloadFailure(file, "what arrived has the wrong checksum");
}

}  // namespace radask
