#include "app/workspace/search_schema.h"

namespace radask {

QStringList searchIndexStep() {
  return {
      R"(CREATE TABLE search_items (
           id INTEGER PRIMARY KEY AUTOINCREMENT,
           path TEXT NOT NULL,
           frame INTEGER NOT NULL,
           grey_window TEXT NOT NULL,
           bytes INTEGER NOT NULL,
           modified_ms INTEGER NOT NULL,
           frames INTEGER NOT NULL,
           modality TEXT NOT NULL,
           title TEXT NOT NULL,
           patient INTEGER NOT NULL,
           series INTEGER NOT NULL,
           source TEXT NOT NULL,
           split TEXT NOT NULL,
           caption TEXT NOT NULL,
           answers TEXT NOT NULL,
           words TEXT NOT NULL,
           UNIQUE (path, frame, grey_window)) STRICT)",
      R"(CREATE TABLE embedding_spaces (
           id INTEGER PRIMARY KEY,
           hash TEXT NOT NULL UNIQUE,
           embedded INTEGER NOT NULL DEFAULT 0) STRICT)",
      R"(CREATE TABLE embeddings (
           id INTEGER PRIMARY KEY AUTOINCREMENT,
           item INTEGER NOT NULL REFERENCES search_items ON DELETE CASCADE,
           space INTEGER NOT NULL REFERENCES embedding_spaces,
           of_picture BLOB NOT NULL,
           of_caption BLOB,
           UNIQUE (item, space)) STRICT)",
      // Counts are kept, because counting a million rows takes longer than searching them.
      "CREATE TABLE search_state (items INTEGER NOT NULL, revision INTEGER NOT NULL) STRICT",
      "INSERT INTO search_state VALUES (0, 0)",
      R"(CREATE TRIGGER embedding_added AFTER INSERT ON embeddings BEGIN
           UPDATE embedding_spaces SET embedded = embedded + 1 WHERE id = NEW.space;
         END)",
      R"(CREATE TRIGGER embedding_removed AFTER DELETE ON embeddings BEGIN
           UPDATE embedding_spaces SET embedded = embedded - 1 WHERE id = OLD.space;
         END)",
      R"(CREATE TRIGGER search_items_go_with_images AFTER DELETE ON images BEGIN
           DELETE FROM search_items WHERE path = OLD.path;
         END)",
      R"(CREATE TRIGGER search_items_follow_moved_files AFTER UPDATE OF path ON images
         WHEN NEW.path != OLD.path BEGIN
           DELETE FROM search_items WHERE path = NEW.path;
           UPDATE search_items SET path = NEW.path, modified_ms = NEW.modified_ms WHERE path = OLD.path;
         END)",
      // A row's id is three times its owner's, plus 0 for an item, 1 for a report and 2 for a case.
      R"(CREATE VIRTUAL TABLE search_words
           USING fts5(text, tokenize = 'porter unicode61 remove_diacritics 2'))",
      "INSERT INTO search_words (search_words, rank) VALUES ('secure-delete', 1)",
      R"(CREATE TRIGGER search_item_added AFTER INSERT ON search_items BEGIN
           UPDATE search_state SET items = items + 1;
           INSERT INTO search_words (rowid, text) SELECT 3 * NEW.id, NEW.words WHERE NEW.words != '';
         END)",
      R"(CREATE TRIGGER search_item_described AFTER UPDATE OF source ON search_items BEGIN
           UPDATE search_state SET revision = revision + 1;
           DELETE FROM search_words WHERE rowid = 3 * NEW.id;
           INSERT INTO search_words (rowid, text) SELECT 3 * NEW.id, NEW.words WHERE NEW.words != '';
         END)",
      R"(CREATE TRIGGER search_item_removed AFTER DELETE ON search_items BEGIN
           UPDATE search_state SET items = items - 1, revision = revision + 1;
           DELETE FROM search_words WHERE rowid = 3 * OLD.id;
         END)",
      "INSERT INTO search_words (rowid, text) SELECT 3 * study + 1, text FROM reports",
      R"(CREATE TRIGGER report_words_added AFTER INSERT ON reports BEGIN
           DELETE FROM search_words WHERE rowid = 3 * NEW.study + 1;
           INSERT INTO search_words (rowid, text) VALUES (3 * NEW.study + 1, NEW.text);
         END)",
      R"(CREATE TRIGGER report_words_removed AFTER DELETE ON reports BEGIN
           DELETE FROM search_words WHERE rowid = 3 * OLD.study + 1;
         END)",
      // Each reviewer's latest verdict counts.
      R"(CREATE TRIGGER case_words_changed AFTER INSERT ON verdicts BEGIN
           DELETE FROM search_words WHERE rowid = 3 * NEW.case_id + 2;
           INSERT INTO search_words (rowid, text)
           SELECT 3 * case_id + 2, group_concat(
               concat_ws(' ', outcome, cause, note, iif(truth = 'yes', question, truth)), ' ')
           FROM (SELECT case_id, outcome, cause, note, question, max(made_at_ms),
                        lower(iif(outcome = 'correct', answer, right_answer)) AS truth
                 FROM verdicts JOIN cases ON cases.id = case_id WHERE case_id = NEW.case_id GROUP BY reviewer)
           WHERE outcome != 'open' GROUP BY case_id;
         END)",
      R"(CREATE TRIGGER case_words_removed AFTER DELETE ON cases BEGIN
           DELETE FROM search_words WHERE rowid = 3 * OLD.id + 2;
         END)",
  };
}

}  // namespace radask
