#include "app/workspace/privacy_schema.h"

namespace radask {

QStringList privacyStep() {
  return {
      R"(CREATE TABLE picture_clearances (
           picture_hash TEXT PRIMARY KEY,
           file_hash TEXT,
           masks TEXT,
           masked_hash TEXT NOT NULL) STRICT)",
      "CREATE INDEX picture_clearances_by_file ON picture_clearances (file_hash)",
      "CREATE INDEX picture_clearances_by_result ON picture_clearances (masked_hash)",
      "CREATE INDEX IF NOT EXISTS cases_by_picture ON cases (picture_hash)",
      "CREATE INDEX IF NOT EXISTS answers_by_picture ON answers (picture_hash)",
  };
}

}  // namespace radask
