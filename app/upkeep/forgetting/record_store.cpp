#include "app/upkeep/forgetting/record_store.h"

#include <ranges>

#include <nlohmann/json.hpp>

#include <QRegularExpression>

#include "app/json.h"
#include "app/privacy/redactor.h"
#include "app/review/case_making.h"
#include "app/review/freezing/split_store.h"
#include "app/search/search_item.h"
#include "app/upkeep/text_columns.h"
#include "app/worded.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask::forgetting {
namespace {

const QString among = " IN (SELECT value FROM json_each(?))";
const QString theirVerdicts = " IN (SELECT id FROM verdicts WHERE case_id" + among + ')';

/// For `among`.
template <typename Values>
QVariantList bound(const Values& values) {
  return {QString::fromStdString(nlohmann::json(std::ranges::to<std::vector>(values)).dump())};
}

}  // namespace

RecordStore::RecordStore(Workspace& workspace) : database_(workspace.database()) {}

std::vector<Record> RecordStore::records() const {
  auto row = database_.run(R"(SELECT 0, id, path, file_hash, picture_hash, NULL, NULL FROM answers UNION ALL
                              SELECT 1, id, path, file_hash, picture_hash, patient, patient_key FROM cases)");
  const auto text = [&](int column) { return row.value(column).toString(); };
  std::vector<Record> records;
  while (row.next())
    records.push_back(
        {row.value(0).toBool(), row.value(1).toLongLong(), text(2), text(3), text(4), text(5), text(6)});
  return records;
}

QHash<QString, QString> RecordStore::filesLabelled(const QString& label) const {
  auto row = database_.run(R"(SELECT path, NULL FROM search_items WHERE patient = ? UNION ALL
                              SELECT path, patient_key FROM cases WHERE patient = ?)",
                           {patientKey({}, {}, label), label});
  QHash<QString, QString> files;
  while (row.next()) files[row.value(0).toString()] = row.value(1).toString();
  return files;
}

QSet<QString> RecordStore::picturesInUse() const {
  const auto hashes =
      database_.texts("SELECT picture_hash FROM answers UNION SELECT picture_hash FROM cases");
  return {hashes.begin(), hashes.end()};
}

QStringList RecordStore::frozenSetsWith(const Traces& traces) const {
  return database_.texts(
      "SELECT DISTINCT name FROM frozen_sets JOIN frozen_questions ON frozen_set = id WHERE verdict" +
          theirVerdicts,
      bound(traces.cases));
}

void RecordStore::count(const Traces& traces, Forgetting& forgetting) const {
  const auto rows = [&](const QString& where, const QVariantList& values) {
    return database_.texts("SELECT count(*) FROM " + where + among, values).first().toInt();
  };
  forgetting.images = rows("images WHERE path", bound(traces.files));
  forgetting.searchItems = rows("search_items WHERE path", bound(traces.files));
  forgetting.verdicts = rows("verdicts WHERE case_id", bound(traces.cases));
  forgetting.frozenSets = frozenSetsWith(traces);
}

void RecordStore::erase(const Traces& traces) {
  const auto cases = bound(traces.cases);
  const auto sets = bound(frozenSetsWith(traces));
  const auto queues = bound(database_.texts(
      "SELECT DISTINCT name FROM queues JOIN queued_cases ON queue = id WHERE case_id" + among, cases));
  auto keys = traces.keys;
  for (const auto& label : database_.texts("SELECT DISTINCT patient FROM cases WHERE id" + among, cases))
    keys << patientKeyOf(label);

  database_.run("DELETE FROM frozen_questions WHERE verdict" + theirVerdicts, cases);
  database_.run(
      "DELETE FROM frozen_sets WHERE id NOT IN (SELECT frozen_set FROM frozen_questions) AND name" + among,
      sets);
  database_.run("DELETE FROM scores WHERE dataset" + among, sets);  // they are of other questions now
  database_.run("DELETE FROM queued_cases WHERE case_id" + among, cases);
  database_.run("DELETE FROM queues WHERE id NOT IN (SELECT queue FROM queued_cases) AND name" + among,
                queues);
  database_.run("DELETE FROM verdicts WHERE case_id" + among, cases);
  database_.run("DELETE FROM cases WHERE id" + among, cases);
  database_.run("DELETE FROM answers WHERE id" + among, bound(traces.answers));

  // Whoever still has a key keeps their split.
  for (const auto& label : database_.texts("SELECT DISTINCT patient FROM cases"))
    keys.remove(patientKeyOf(label));
  QStringList links;
  for (const auto& key : keys) links << "patient " + key;
  for (const auto& hash : traces.fileHashes) links << "file " + hash;
  for (const auto& hash : traces.pictures) links << linkToPicture(hash);
  database_.run("DELETE FROM fixed_splits WHERE link" + among, bound(links));

  const QMap<QString, QVariantList> theirs{{"path", bound(traces.files)},
                                           {"file_hash", bound(traces.fileHashes)},
                                           {"picture_hash", bound(traces.pictures)}};
  for (const auto& [table, name] : textColumns(database_)) {
    if (theirs.contains(name) && !QStringList{"answers", "cases", "images"}.contains(table))
      database_.run(worded("DELETE FROM {} WHERE {}{}", table, name, among), theirs[name]);
  }
}

void RecordStore::blank(const QRegularExpression& mention) {
  const std::vector<Column> written{{"verdicts", "note"},
                                    {"answers", "question"},
                                    {"cases", "question"},
                                    {"frozen_questions", "question"},
                                    {"queues", "name"},
                                    {"reports", "text"},
                                    {"reports", "search_text"},
                                    {"search_items", "caption"},
                                    {"search_items", "answers"},
                                    {"search_items", "words"},
                                    {"search_words", "text"},
                                    {"verdicts", "cause"},
                                    {"verdicts", "right_answer"},
                                    {"verdicts", "first_answer"},
                                    {"frozen_questions", "answer"},
                                    {"answers", "withheld"},
                                    {"cases", "withheld"}};
  for (const auto& [table, name] : written) {
    QMap<qint64, QString> changed;
    for (auto row = database_.run(worded("SELECT rowid, {1} FROM {0} WHERE {1} != ''", table, name));
         row.next();) {
      if (auto text = row.value(1).toString(); text.contains(mention))
        changed[row.value(0).toLongLong()] = text.replace(mention, Redactor::mark);
    }
    for (const auto& [id, text] : changed.asKeyValueRange())
      database_.run(worded("UPDATE {} SET {} = ? WHERE rowid = ?", table, name), {text, id});
  }
}

void RecordStore::scrub() {
  database_.run("INSERT INTO search_words (search_words) VALUES ('rebuild')");
  database_.run("VACUUM");
  if (database_.texts("PRAGMA wal_checkpoint(TRUNCATE)").first() != "0") {
    throw Error(
        "The records are removed, but another program is reading the database, so its journal still holds "
        "them. Close that program and remove the patient again.");
  }
}

}  // namespace radask::forgetting
