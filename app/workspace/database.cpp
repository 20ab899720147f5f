#include "app/workspace/database.h"

#include <QFileInfo>
#include <QScopeGuard>
#include <QSqlError>
#include <QStorageInfo>
#include <QUuid>

#include "app/format.h"
#include "app/workspace/schema.h"
#include "inference/error.h"

namespace radask {
namespace {

/// WAL needs shared memory, which network drives do not give, so it is used only on known local kinds.
bool isOnLocalDisk(const QString& path) {
  static const QByteArrayList local{"apfs", "btrfs", "ext4", "f2fs", "overlay", "tmpfs", "xfs", "zfs"};
  return local.contains(QStorageInfo(QFileInfo(path).absolutePath()).fileSystemType());
}

qsizetype versionOf(Database& database) { return database.texts("PRAGMA user_version").first().toLongLong(); }

}  // namespace

Database::Database(const QString& path)
    : path_(path), connection_(QSqlDatabase::addDatabase("QSQLITE", QUuid::createUuid().toString())) {
  auto closeOnFailure = qScopeGuard([this] { close(); });
  connection_.setDatabaseName(path);
  connection_.setConnectOptions("QSQLITE_BUSY_TIMEOUT=30000");
  if (!connection_.open()) throw Error("Cannot open {}: {}", path, connection_.lastError().databaseText());
  if (versionOf(*this) > migrations().size())
    throw Error("{} was made by a newer radask. Update radask.", path);
  // SQLite refuses the switch at once if another process is making it too; either mode is correct.
  QSqlQuery(connection_).exec(isOnLocalDisk(path) ? "PRAGMA journal_mode=WAL" : "PRAGMA journal_mode=DELETE");
  run("PRAGMA foreign_keys=ON");
  migrate();
  closeOnFailure.dismiss();
}

Database::~Database() { close(); }

void Database::close() {
  const auto name = connection_.connectionName();
  connection_ = {};
  QSqlDatabase::removeDatabase(name);
}

QSqlQuery Database::run(const QString& statement, const QVariantList& values) {
  QSqlQuery query(connection_);
  query.setForwardOnly(true);
  const bool prepared = query.prepare(statement);
  for (const auto& value : values) query.addBindValue(value);
  if (!prepared || !query.exec()) throw Error("Cannot use {}: {}", path_, query.lastError().databaseText());
  return query;
}

QStringList Database::texts(const QString& query, const QVariantList& values) {
  QStringList column;
  auto row = run(query, values);
  while (row.next()) column << row.value(0).toString();
  if (row.lastError().isValid()) throw Error("Cannot use {}: {}", path_, row.lastError().databaseText());
  return column;
}

std::int64_t Database::insert(const QString& statement, const QVariantList& values) {
  return run(statement, values).lastInsertId().toLongLong();
}

void Database::transaction(const std::function<void()>& work) {
  run("BEGIN IMMEDIATE");
  auto rollBack = qScopeGuard([this] { connection_.rollback(); });
  work();
  run("COMMIT");
  rollBack.dismiss();
}

void Database::migrate() {
  const auto& steps = migrations();
  if (versionOf(*this) >= steps.size()) return;
  transaction([&] {
    for (const auto& step : steps.mid(versionOf(*this))) {
      for (const auto& statement : step) run(statement);
    }
    run(QString("PRAGMA user_version=%1").arg(steps.size()));
  });
}

}  // namespace radask
