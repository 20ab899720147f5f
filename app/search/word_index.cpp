#include "app/search/word_index.h"

#include <algorithm>

#include <QRegularExpression>

#include "app/workspace/workspace.h"

namespace radask {
namespace {

/// Bounds a search's time. Words that occur more often than this tell little, and the embeddings know them
/// best.
constexpr int mostMatches = 5000;

/// A row of search_words has the id 3 × its owner's + one of these.
enum class Owner { Item, Report, Case };

QString quoted(const QString& word) { return '"' + word + '"'; }

/// The rarest words that occur, for as long as their matches stay few, and the share of all words that occur.
std::pair<QStringList, float> tellingWords(Database& database, const QStringList& words) {
  std::vector<std::pair<int, QString>> byCount;
  for (const auto& word : words) {
    auto row = database.run("SELECT count(*) FROM (SELECT 1 FROM search_words(?) LIMIT ?)",
                            {quoted(word), mostMatches});
    if (row.next() && row.value(0).toInt() > 0) byCount.emplace_back(row.value(0).toInt(), quoted(word));
  }
  std::ranges::sort(byCount);
  QStringList telling;
  for (int total = 0; const auto& [count, word] : byCount) {
    total += count;
    if (total <= mostMatches) telling << word;
  }
  return {telling,
          static_cast<float>(byCount.size()) / static_cast<float>(std::max<qsizetype>(1, words.size()))};
}

/// `query` gives the keys that an owner stands for, each with the owner's id. Its one value is a JSON list of
/// those.
void credit(Database& database, const QString& query, const QHash<qint64, float>& owners,
            QHash<qint64, float>& matches) {
  if (owners.isEmpty()) return;
  QStringList ids;
  for (const auto id : owners.keys()) ids << QString::number(id);
  for (auto row = database.run(query, {'[' + ids.join(',') + ']'}); row.next();) {
    auto& match = matches[row.value(0).toLongLong()];
    match = std::max(match, owners.value(row.value(1).toLongLong()));
  }
}

}  // namespace

QStringList searchWords(const QString& text) {
  constexpr qsizetype mostWords = 48;
  static const QRegularExpression separators(R"([^\p{L}\p{M}\p{N}]+)");
  static const auto fillers =
      QString(
          "a an and are as at be by for from image images in is it of on or show showing "
          "shows that the this to was were with")
          .split(' ');
  auto words = text.toLower().split(separators, Qt::SkipEmptyParts);
  words.removeDuplicates();
  words.removeIf([](const QString& word) { return fillers.contains(word); });
  return words.mid(0, mostWords);
}

WordMatches matchWords(Workspace& workspace, const QString& text) {
  auto& database = workspace.database();
  const auto [words, coverage] = tellingWords(database, searchWords(text));
  if (words.isEmpty()) return {};

  std::map<Owner, QHash<qint64, float>> found;
  double best = 0;  // SQLite's BM25 is negative, and the best comes first
  for (auto row =
           database.run(R"(SELECT * FROM (SELECT rowid, rank FROM search_words(?) LIMIT ?) ORDER BY rank)",
                        {words.join(" OR "), mostMatches});
       row.next();) {
    const auto id = row.value(0).toLongLong();
    best = std::min(best, row.value(1).toDouble());
    found[static_cast<Owner>(id % 3)][id / 3] = coverage * static_cast<float>(row.value(1).toDouble() / best);
  }

  WordMatches matches{found[Owner::Item]};
  credit(database, R"(SELECT search_items.id, cases.id FROM json_each(?) CROSS JOIN cases ON cases.id = value
                      CROSS JOIN search_items ON search_items.path = cases.path AND search_items.frame = cases.frame)",
         found[Owner::Case], matches.items);
  credit(database, R"(SELECT search_items.series, study FROM json_each(?) CROSS JOIN series ON study = value
                      CROSS JOIN stacks ON stacks.series = series.id CROSS JOIN images ON images.id = middle_image
                      CROSS JOIN search_items ON search_items.path = images.path AND frame = 1)",
         found[Owner::Report], matches.series);
  return matches;
}

}  // namespace radask
