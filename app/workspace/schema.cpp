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
               reformat TEXT,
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
      {
          // `identity` holds what tells a row from its siblings; a UID alone may be blank or reused.
          R"(CREATE TABLE patients (
               id INTEGER PRIMARY KEY AUTOINCREMENT,
               identity TEXT NOT NULL UNIQUE,
               name TEXT,
               dicom_id TEXT,
               sex TEXT,
               birth_date TEXT,
               folder TEXT) STRICT)",
          R"(CREATE TABLE studies (
               id INTEGER PRIMARY KEY AUTOINCREMENT,
               patient INTEGER NOT NULL REFERENCES patients ON DELETE CASCADE,
               identity TEXT NOT NULL,
               uid TEXT,
               description TEXT,
               accession TEXT,
               date TEXT,
               search_text TEXT,
               UNIQUE (patient, identity)) STRICT)",
          "CREATE INDEX studies_by_uid ON studies (uid)",
          "CREATE INDEX studies_by_accession ON studies (accession)",
          R"(CREATE TABLE series (
               id INTEGER PRIMARY KEY AUTOINCREMENT,
               study INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
               identity TEXT NOT NULL,
               uid TEXT,
               modality TEXT,
               description TEXT,
               number INTEGER,
               search_text TEXT,
               UNIQUE (study, identity)) STRICT)",
          R"(CREATE TABLE images (
               id INTEGER PRIMARY KEY AUTOINCREMENT,
               series INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
               path TEXT NOT NULL UNIQUE,
               bytes INTEGER NOT NULL,
               modified_ms INTEGER NOT NULL,
               fingerprint INTEGER NOT NULL,
               frames INTEGER NOT NULL,
               instance INTEGER,
               acquisition INTEGER,
               time_point INTEGER,
               kind TEXT,
               rows INTEGER NOT NULL,
               columns INTEGER NOT NULL,
               geometry BLOB) STRICT)",
          "CREATE INDEX images_by_series ON images (series)",
          "CREATE INDEX images_by_fingerprint ON images (fingerprint)",
          "CREATE INDEX answers_by_path ON answers (path)",
          R"(CREATE TRIGGER answers_follow_moved_files AFTER UPDATE OF path ON images BEGIN
               UPDATE answers SET path = NEW.path WHERE path = OLD.path;
             END)",
          // Derived from `images`. A stack has the id of its oldest image.
          R"(CREATE TABLE stacks (
               id INTEGER PRIMARY KEY,
               series INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
               part TEXT,
               slices INTEGER NOT NULL,
               middle_image INTEGER NOT NULL) STRICT)",
          "CREATE INDEX stacks_by_series ON stacks (series)",
          R"(CREATE TABLE reports (
               study INTEGER PRIMARY KEY REFERENCES studies ON DELETE CASCADE,
               text TEXT NOT NULL,
               search_text TEXT NOT NULL) STRICT)",
      },
      {
          "ALTER TABLE jobs ADD COLUMN title TEXT",
          "ALTER TABLE jobs ADD COLUMN task TEXT",
          "ALTER TABLE jobs ADD COLUMN fraction REAL",
          "ALTER TABLE jobs ADD COLUMN seconds_left REAL",
          "ALTER TABLE jobs ADD COLUMN heartbeat INTEGER",
          "ALTER TABLE jobs ADD COLUMN stopping INTEGER NOT NULL DEFAULT 0",
          "ALTER TABLE jobs ADD COLUMN process INTEGER",
          "ALTER TABLE jobs ADD COLUMN result TEXT",
          "UPDATE jobs SET title = 'Train ' || (request ->> 'name')",
          "CREATE INDEX jobs_by_state ON jobs (state)",
          R"(CREATE TABLE job_log (
               id INTEGER PRIMARY KEY AUTOINCREMENT,
               job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
               text TEXT,
               record TEXT) STRICT)",
          "CREATE INDEX job_log_by_job ON job_log (job)",
      },
  };
  return steps;
}

}  // namespace radask
