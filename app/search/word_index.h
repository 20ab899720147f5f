#pragma once

#include <QHash>
#include <QStringList>

namespace radask {

class Workspace;

/// How well the words of a query match, from 0 to 1.
struct WordMatches {
  QHash<qint64, float> items;   // by caption, known answers, or reviewers' verdicts and notes
  QHash<qint64, float> series;  // by their study's report

  [[nodiscard]] bool isEmpty() const { return items.isEmpty() && series.isEmpty(); }
};

/// The words of `text` that are worth matching, each once. They hold only letters, marks and digits.
QStringList searchWords(const QString& text);

/// Ranks with BM25. Whatever `text` holds is words, never query syntax.
WordMatches matchWords(Workspace& workspace, const QString& text);

}  // namespace radask
