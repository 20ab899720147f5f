#include "app/privacy/name_tokens.h"

#include <optional>

#include <QSet>
#include <QStringList>

namespace radask::privacy {
namespace {

std::optional<Token::Kind> kindOf(QChar character) {
  if (character.isDigit()) return Token::Kind::Digits;
  if (!character.isLetter() && !character.isMark()) return {};
  const auto script = character.script();
  const bool hasNoSpaces = script == QChar::Script_Han || script == QChar::Script_Hiragana ||
                           script == QChar::Script_Katakana || script == QChar::Script_Hangul;
  return hasNoSpaces ? Token::Kind::Syllable : Token::Kind::Letters;
}

QString folded(const QString& word) {
  auto key = word.normalized(QString::NormalizationForm_KD).toUpper();
  key.removeIf([](QChar character) { return character.isMark(); });
  if (key.size() > 4) key.replace("AE", "A").replace("OE", "O").replace("UE", "U");  // but Doe is not "do"
  return key;
}

QSet<QString> keysOf(const QString& words) {
  QSet<QString> keys;
  for (const auto& word : words.split(' ')) keys << folded(word);
  return keys;
}

}  // namespace

std::vector<Token> tokensOf(const QString& text) {
  std::vector<Token> tokens;
  for (qsizetype at = 0; at < text.size();) {
    const auto start = at++;
    const auto kind = kindOf(text[start]);
    if (!kind) continue;
    while (kind != Token::Kind::Syllable && at < text.size() && kindOf(text[at]) == kind) ++at;
    tokens.push_back({*kind, start, at, folded(text.sliced(start, at - start))});
  }
  return tokens;
}

std::vector<Token> wordsOfPath(const QString& path) { return tokensOf(path.section('/', -4)); }

QString separator(const Token& first, const Token& second) {
  return first.kind == Token::Kind::Letters && second.kind == Token::Kind::Letters ? " " : "";
}

QString keyOf(const QString& text) {
  QString key;
  const Token* last = nullptr;
  for (const Token& token : tokensOf(text)) {
    key += (last != nullptr ? separator(*last, token) : QString()) + token.key;
    last = &token;
  }
  return key;
}

bool isNoName(const QString& key) {
  static const auto keys = keysOf(
      "an and any are as at be by for has how in is it no not of on or the there this to what where which "
      "with yes left right upper lower side both none normal abnormal abdomen aorta bladder body bone bowel "
      "brain breast cardiac chest colon femur foot hand head heart hip kidney knee liver lung lungs neck "
      "organ pancreas pelvis prostate shoulder skull spine spleen thorax tumor tumour lesion nodule fracture "
      "effusion pneumonia ap pa axial coronal sagittal lateral plane contrast cr ct dx mr mri pet us xray "
      "flair dwi anon anonymous anonymized anonymised case data demo dicom example image images name patient "
      "phantom picture pictures removed sample scan scans series study studies subject test train unknown");
  return keys.contains(key);
}

bool isAlsoAWord(const QString& key) {
  static const auto keys = keysOf(
      "ball black can cord day do field gray grey hall he high large little long low mark mass may ray sharp "
      "short small so strong white will young");
  return keys.contains(key);
}

}  // namespace radask::privacy
