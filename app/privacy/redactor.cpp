#include "app/privacy/redactor.h"

#include <algorithm>

#include <QRegularExpression>
#include <QStringList>

#include "app/privacy/name_tokens.h"

namespace radask {
namespace {

constexpr std::size_t mostTokensInAKey = 12;

// Folders' names may have spaces, so a path without an extension reaches to a colon or the line's end.
const QString folders = R"((?<![\w/\\])(?:~?/|[A-Za-z]:\\|\\\\)(?!\s)(?:[^/\\\n:"]{1,255}+[/\\])++)";
const QString lastOfPath = R"([^\n:"]*?(?:\.[A-Za-z]\w{1,4}\b(?!\.\w)|(?=[\n:"]|$)))";
const QString fileName = R"([^\s"“(]{1,255}\.(?i:csv|tsv|xlsx|jsonl|dcm|png|jpe?g|tiff?|zip)\b)";

const QRegularExpression& identityByItsLooks() {
  static const QString month =
      R"((?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|)"
      R"(oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?)";
  static const QString day = R"(\d\d?(?:st|nd|rd|th|\.)?)";
  static const QRegularExpression pattern(
      QStringList{R"((?<![\w.+-])[\w.+-]++@[\w-]+(?:\.[\w-]+)+)",
                  R"((?<![\d.])\d++(?:\.\d++){4,})",  // a UID
                  R"((?<!\d)(?:\d{4}[-/._]\d\d?[-/._]\d\d?|\d\d?[-/._]\d\d?[-/._](?:\d{4}|\d\d))(?!\d))",
                  "\\b(?:" + day + "[ -]?(?:of )?" + month + '|' + month + " ?" + day + R"(),?[ -]?\d{4}\b)",
                  R"((?<!\d\.|\d)\d{6,})", R"(\b(?:Mr|Mrs|Ms|Dr|Prof)\.? +\p{Lu}[\p{L}'’-]+)"}
          .join('|'));
  return pattern;
}

/// Short numbers are sizes, levels and vertebrae far more often than they are IDs.
bool tellsWho(const QString& key) {
  const bool hasDigit = std::ranges::any_of(key, [](QChar each) { return each.isDigit(); });
  return key.size() >= (hasDigit ? 4 : 2) && !privacy::isNoName(key) && !privacy::isAlsoAWord(key);
}

}  // namespace

void Redactor::addName(const QString& name) {
  if (name.isEmpty() || told_.contains(name)) return;
  static const QRegularExpression betweenParts(R"([\^\s,_]+)");
  for (const auto& spelling : name.split('=')) {
    const auto parts = spelling.split(betweenParts, Qt::SkipEmptyParts);
    if (std::ranges::all_of(parts, privacy::isNoName, privacy::keyOf)) continue;
    for (const auto& part : parts) add(part);
    for (const auto& token : privacy::tokensOf(spelling)) {
      if (token.key.size() > 3) add(token.key);  // of a double name
    }
    if (parts.size() < 2) continue;
    add(parts[0] + ' ' + parts[1]);
    add(parts[1] + ' ' + parts[0]);
  }
  told_ << name;
}

void Redactor::addId(const QString& id) {
  add(id);
  static const QRegularExpression number(R"([1-9]\d{4,})");  // without its prefix and leading zeros
  for (const auto& match : number.globalMatch(id)) add(match.captured());
  told_ << id;
}

void Redactor::addPossibleName(const QString& word) {
  if (const auto key = privacy::keyOf(word); key.size() > 2 && tellsWho(key)) possibleKeys_ << key;
}

void Redactor::add(const QString& text) {
  const auto key = privacy::keyOf(text);
  if (tellsWho(key)) keys_ << key;
  if (const auto squeezed = privacy::keyOf(QString(key).remove(' ')); tellsWho(squeezed)) keys_ << squeezed;
}

QString Redactor::operator()(QString text) const {
  static const QRegularExpression pathOrFile(folders + lastOfPath + '|' + fileName);
  return withoutNames(std::move(text.replace(pathOrFile, mark)));
}

QString Redactor::keepingFileNames(QString text) const {
  static const QRegularExpression pattern(folders);
  return withoutNames(std::move(text.replace(pattern, "…/")));
}

QString Redactor::withoutNames(QString text) const {
  const auto tokens = privacy::tokensOf(text);
  std::vector<bool> isIdentity(text.size());
  const auto flag = [&](qsizetype start, qsizetype end) {
    std::fill(isIdentity.begin() + start, isIdentity.begin() + end, true);
  };
  for (std::size_t first = 0; first < tokens.size(); ++first) {
    if (const auto& word = tokens[first];
        first > 0 && text[word.start].isUpper() && possibleKeys_.contains(word.key))
      flag(word.start, word.end);
    QString key;
    for (auto last = first; last < std::min(tokens.size(), first + mostTokensInAKey); ++last) {
      key +=
          (last > first ? privacy::separator(tokens[last - 1], tokens[last]) : QString()) + tokens[last].key;
      if (keys_.contains(key)) flag(tokens[first].start, tokens[last].end);
    }
  }
  for (const auto& match : identityByItsLooks().globalMatch(text))
    flag(match.capturedStart(), match.capturedEnd());

  QString rest;
  for (qsizetype at = 0; at < text.size(); ++at) {
    if (!isIdentity[at]) {
      rest += text[at];
    } else if (at == 0 || !isIdentity[at - 1]) {
      rest += mark;
    }
  }
  return rest;
}

bool Redactor::couldHaveMade(const QString& redacted, const QString& original) {
  const auto pieces = redacted.split(mark);
  if (pieces.size() == 1) return redacted == original;
  if (!original.startsWith(pieces.front())) return false;
  auto at = pieces.front().size();
  for (const auto& piece : pieces.sliced(1, pieces.size() - 2)) {
    at = original.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.size();
  }
  return original.sliced(at).endsWith(pieces.back());
}

}  // namespace radask
