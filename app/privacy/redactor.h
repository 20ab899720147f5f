#pragma once

#include <QSet>
#include <QString>

namespace radask {

/// Takes identity out of free text: the names and IDs that it has been told, whatever their case, accents and
/// punctuation, and whatever looks like a date, UID, long number, e-mail address, path or titled name.
class Redactor {
 public:
  static constexpr QLatin1StringView mark{"[removed]"};

  /// "Family^Given", or as people write it. Each part counts, unless it is also a word such as "white".
  void addName(const QString& name);
  /// An ID, or other text that counts only as a whole.
  void addId(const QString& id);
  /// A word that may be a name, such as a folder's. It counts only where it is written as one: with a
  /// capital, and not at the start of a text.
  void addPossibleName(const QString& word);
  /// The names and IDs that were added, as they were spelled.
  [[nodiscard]] const QSet<QString>& told() const { return told_; }

  [[nodiscard]] QString operator()(QString text) const;
  /// For a message that must still name its file: of a path, only the folders go.
  [[nodiscard]] QString keepingFileNames(QString text) const;

  /// Whether some redactor could have made `redacted` of `original`.
  static bool couldHaveMade(const QString& redacted, const QString& original);

 private:
  void add(const QString& text);
  [[nodiscard]] QString withoutNames(QString text) const;

  QSet<QString> keys_;
  QSet<QString> possibleKeys_;
  QSet<QString> told_;
};

}  // namespace radask
