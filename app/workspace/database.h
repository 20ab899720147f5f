#pragma once

#include <cstdint>
#include <functional>

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QStringList>
#include <QVariantList>

namespace radask {

/// A connection to a workspace's SQLite file. It belongs to the thread that made it.
class Database {
 public:
  /// Creates the file or migrates it to the current schema.
  explicit Database(const QString& path);
  ~Database();
  Q_DISABLE_COPY_MOVE(Database)

  /// Runs one statement with `values` bound to its question marks.
  QSqlQuery run(const QString& statement, const QVariantList& values = {});
  /// Runs a SELECT and returns its first column as text.
  [[nodiscard]] QStringList texts(const QString& query, const QVariantList& values = {});
  /// Runs an INSERT and returns the new row's id.
  std::int64_t insert(const QString& statement, const QVariantList& values);
  /// Commits all of `work`, or none of it if it throws.
  void transaction(const std::function<void()>& work);

 private:
  void migrate();
  void close();

  QString path_;
  QSqlDatabase connection_;
};

}  // namespace radask
