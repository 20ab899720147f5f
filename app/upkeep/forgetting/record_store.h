#pragma once

#include "app/upkeep/forgetting/traces.h"

namespace radask {
class Database;
}

namespace radask::forgetting {

/// An answer or a case, as far as it tells whose it is.
struct Record {
  bool isCase = false;
  qint64 id = 0;
  QString path;
  QString fileHash;
  QString pictureHash;
  QString label;  // a table's patient column
  QString key;    // Case::patientKey
  bool isTheirs = false;
};

/// The database as forgetting sees it, across the other stores' tables.
class RecordStore {
 public:
  explicit RecordStore(Workspace& workspace);

  [[nodiscard]] std::vector<Record> records() const;
  /// The files that a table has given this patient, each with its case's key if it has one.
  [[nodiscard]] QHash<QString, QString> filesLabelled(const QString& label) const;
  /// The hashes of the kept pictures that any record needs.
  [[nodiscard]] QSet<QString> picturesInUse() const;
  /// Fills in what `erase` would remove.
  void count(const Traces& traces, Forgetting& forgetting) const;

  /// All but the list of studies. Any table loses the rows whose path, file_hash or picture_hash is theirs.
  void erase(const Traces& traces);
  /// Blanks what matches in the notes, questions and reports that stay.
  void blank(const QRegularExpression& mention);
  /// Rewrites the word index and the database, and empties its journal: all keep what was deleted.
  void scrub();

 private:
  [[nodiscard]] QStringList frozenSetsWith(const Traces& traces) const;

  Database& database_;
};

}  // namespace radask::forgetting
