#include "app/search/item_store.h"

#include "app/workspace/workspace.h"

namespace radask {
namespace {

/// Qt binds a null string as NULL.
QString text(const QString& value) { return value.isNull() ? QString("") : value; }

}  // namespace

ItemStore::ItemStore(Workspace& workspace, const QString& space) : database_(workspace.database()) {
  const auto known = [&] { return number("SELECT id FROM embedding_spaces WHERE hash = ?", {space}); };
  if (known() == 0) database_.run("INSERT OR IGNORE INTO embedding_spaces (hash) VALUES (?)", {space});
  space_ = known();
}

qint64 ItemStore::number(const QString& query, const QVariantList& values) const {
  auto row = database_.run(query, values);
  return row.next() ? row.value(0).toLongLong() : 0;
}

std::vector<SearchItem> ItemStore::select(const QString& condition, const QVariantList& values) const {
  auto row = database_.run(R"(
      SELECT id, path, frame, grey_window, bytes, modified_ms, frames, modality, title, patient, series,
             source, split, caption, answers
      FROM search_items WHERE )" +
                               condition,
                           values);
  const auto textAt = [&](int column) { return row.value(column).toString(); };
  const auto numberAt = [&](int column) { return row.value(column).toLongLong(); };
  std::vector<SearchItem> items;
  while (row.next()) {
    items.push_back({.id = numberAt(0),
                     .path = textAt(1),
                     .frame = row.value(2).toInt(),
                     .window = textAt(3),
                     .stamp = {numberAt(4), numberAt(5)},
                     .frames = row.value(6).toInt(),
                     .modality = textAt(7),
                     .title = textAt(8),
                     .patient = numberAt(9),
                     .series = numberAt(10),
                     .description = {textAt(11), textAt(12), textAt(13), textAt(14)}});
  }
  return items;
}

std::optional<SearchItem> ItemStore::find(qint64 id) const {
  const auto items = select("id = ?", {id});
  return items.empty() ? std::nullopt : std::optional(items.front());
}

std::optional<SearchItem> ItemStore::find(const QString& path, int frame, const QString& window) const {
  const auto items = select("path = ? AND frame = ? AND grey_window = ?", {path, frame, text(window)});
  return items.empty() ? std::nullopt : std::optional(items.front());
}

bool ItemStore::isEmbedded(qint64 id) const {
  return number("SELECT 1 FROM embeddings WHERE item = ? AND space = ?", {id, space_}) == 1;
}

std::vector<SearchItem> ItemStore::unembedded() const {
  return select("NOT EXISTS (SELECT 1 FROM embeddings WHERE item = search_items.id AND space = ?)", {space_});
}

qint64 ItemStore::itemCount() const { return number("SELECT items FROM search_state"); }

qint64 ItemStore::embeddedCount() const {
  return number("SELECT embedded FROM embedding_spaces WHERE id = ?", {space_});
}

qint64 ItemStore::revision() const { return number("SELECT revision FROM search_state"); }

void ItemStore::visit(Embedded which, qint64 afterSerial, const std::function<void(const Row&)>& use) const {
  auto row = database_.run(QString(R"(
      SELECT embeddings.id, item, patient, series, source || char(10) || split || char(10) || modality, %1
      FROM embeddings CROSS JOIN search_items ON search_items.id = item
      WHERE embeddings.id > ? AND +space = ? AND %1 NOT NULL ORDER BY embeddings.id)")
                               .arg(which == Embedded::Picture ? "of_picture" : "of_caption"),
                           {afterSerial, space_});
  while (row.next()) {
    use({row.value(0).toLongLong(), row.value(1).toLongLong(), row.value(2).toLongLong(),
         row.value(3).toLongLong(), row.value(4).toString(), row.value(5).toByteArray()});
  }
}

void ItemStore::add(const SearchItem& item, const std::string& picture, const std::string& caption) {
  const auto& [source, split, captionText, answers] = item.description;
  // Another process may have added it meanwhile, or removed it.
  const qint64 id =
      item.id != 0
          ? item.id
          : number(
                "INSERT INTO search_items VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON "
                "CONFLICT DO NOTHING RETURNING id",
                {item.path, item.frame, text(item.window), item.stamp.bytes, item.stamp.modifiedMs,
                 item.frames, text(item.modality), text(item.title), item.patient, item.series, source,
                 text(split), text(captionText), text(answers), text(item.description.words())});
  database_.run("INSERT OR IGNORE INTO embeddings SELECT NULL, id, ?, ?, ? FROM search_items WHERE id = ?",
                {space_, QByteArray::fromStdString(picture),
                 caption.empty() ? QVariant() : QByteArray::fromStdString(caption), id});
}

void ItemStore::describe(const SearchItem& item) {
  const auto& description = item.description;
  database_.run(
      "UPDATE search_items SET source = ?, split = ?, answers = ?, words = ?, modality = ?, patient = ? "
      "WHERE id = ?",
      {description.source, text(description.split), text(description.answers), text(description.words()),
       text(item.modality), item.patient, item.id});
}

void ItemStore::remove(qint64 id) { database_.run("DELETE FROM search_items WHERE id = ?", {id}); }

QStringList indexedFiles(Workspace& workspace, const QString& pathOrSource) {
  const auto path = QDir::cleanPath(QFileInfo(pathOrSource).absoluteFilePath());
  const auto folder = path.endsWith('/') ? path.chopped(1) : path;
  // "0" follows "/", so this is every path that starts with the folder's.
  return workspace.database().texts(
      "SELECT DISTINCT path FROM search_items WHERE path = ? OR (path > ? AND path < ?) OR source = ?",
      {path, folder + '/', folder + '0', pathOrSource});
}

int removeFromIndex(Workspace& workspace, const QStringList& files) {
  auto& database = workspace.database();
  int removed = 0;
  if (files.isEmpty()) return removed;
  database.transaction([&] {
    for (const auto& file : files)
      removed += database.run("DELETE FROM search_items WHERE path = ?", {file}).numRowsAffected();
  });
  return removed;
}

QStringList importedFiles(Workspace& workspace) {
  return workspace.database().texts("SELECT path FROM images ORDER BY series, id");
}

bool isImported(Workspace& workspace, const QString& path) {
  return workspace.database().run("SELECT 1 FROM images WHERE path = ?", {path}).next();
}

}  // namespace radask
