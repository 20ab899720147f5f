#pragma once

#include <vector>

#include <QString>

namespace radask::privacy {

/// A run of letters, a run of digits, or one character of a script that has no spaces.
struct Token {
  enum class Kind { Letters, Digits, Syllable };

  Kind kind = Kind::Letters;
  qsizetype start = 0;
  qsizetype end = 0;
  QString key;  // the same for "Müller", "MUELLER" and "Muller"
};

std::vector<Token> tokensOf(const QString& text);

/// Those of a file's name and its three nearest folders.
std::vector<Token> wordsOfPath(const QString& path);

/// What goes between two tokens' keys. Words stay apart, or "in a" would be the name Ina.
QString separator(const Token& first, const Token& second);

/// The same for "MRN-0042" and "mrn 0042".
QString keyOf(const QString& text);

/// Whether a key is a word of anatomy, of technique or of grammar, or a stand-in such as "anonymous".
bool isNoName(const QString& key);

/// Whether it is a name, but in radiology mostly a word: "white", "ray".
bool isAlsoAWord(const QString& key);

}  // namespace radask::privacy
