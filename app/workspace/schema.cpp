#include "app/workspace/schema.h"

namespace radask {

const QList<QStringList>& migrations() {
  static const QList<QStringList> steps{
      {
          "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT",
          R"(CREATE TABLE answers (
               id INTEGER PRIMARY KEY AUTOINCREMENT,
               asked_at TEXT NOT NULL,
               path TEXT NOT NULL,
               file_hash TEXT NOT NULL,
               frame INTEGER NOT NULL,
               window_width REAL,
               window_level REAL,
               picture_hash TEXT NOT NULL,
               question TEXT NOT NULL,
               model TEXT NOT NULL,
               model_hash TEXT NOT NULL,
               precision TEXT NOT NULL,
               version TEXT NOT NULL,
               candidates TEXT NOT NULL,
               warnings TEXT NOT NULL) STRICT)",
          "CREATE INDEX answers_by_file ON answers (file_hash)",
          R"(CREATE TABLE jobs (
               id INTEGER PRIMARY KEY AUTOINCREMENT,
               kind TEXT NOT NULL,
               state TEXT NOT NULL,
               request TEXT NOT NULL,
               step INTEGER NOT NULL DEFAULT 0,
               reason TEXT) STRICT)",
      },
  };
  return steps;
}

}  // namespace radask
