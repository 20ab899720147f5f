#pragma once

#include <functional>

#include "app/search/search_item.h"

namespace radask {

/// Which of an item's two embeddings.
enum class Embedded { Picture, Caption };

/// The pictures in the search index, with their embeddings in one space. It belongs to the workspace's
/// thread.
class ItemStore {
 public:
  /// What a search needs of every item.
  struct Row {
    qint64 serial = 0;  // grows with each embedding that is added
    qint64 item = 0;
    qint64 patient = 0;
    qint64 series = 0;
    QString facets;  // source, split and modality, a line each
    QByteArray embedding;
  };

  /// `space` is from embeddingSpace.
  ItemStore(Workspace& workspace, const QString& space);

  [[nodiscard]] std::optional<SearchItem> find(qint64 id) const;
  [[nodiscard]] std::optional<SearchItem> find(const QString& path, int frame, const QString& window) const;
  [[nodiscard]] bool isEmbedded(qint64 id) const;
  /// Those that only other models have embedded.
  [[nodiscard]] std::vector<SearchItem> unembedded() const;
  /// In every space.
  [[nodiscard]] qint64 itemCount() const;
  [[nodiscard]] qint64 embeddedCount() const;

  /// Changes whenever rows that `visit` has given are no longer true.
  [[nodiscard]] qint64 revision() const;
  void visit(Embedded which, qint64 afterSerial, const std::function<void(const Row&)>& use) const;

  /// Adds the item if it has no id yet, and its packed embeddings. Call within a transaction.
  void add(const SearchItem& item, const std::string& picture, const std::string& caption);
  /// Stores what is said of an item. Its caption must be the same.
  void describe(const SearchItem& item);
  void remove(qint64 id);

 private:
  [[nodiscard]] std::vector<SearchItem> select(const QString& condition, const QVariantList& values) const;
  [[nodiscard]] qint64 number(const QString& query, const QVariantList& values = {}) const;

  Database& database_;
  qint64 space_ = 0;
};

/// The files that are indexed at or under `path`, or from the data set of that name.
QStringList indexedFiles(Workspace& workspace, const QString& pathOrSource);
/// Takes every picture of these files out of the index, and returns how many those were.
int removeFromIndex(Workspace& workspace, const QStringList& files);

/// The files of all imported studies.
QStringList importedFiles(Workspace& workspace);
bool isImported(Workspace& workspace, const QString& path);

}  // namespace radask
