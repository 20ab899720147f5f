#include "app/review/list_cells.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include "inference/error.h"

namespace radask {
namespace {

QString compact(const QJsonArray& list) {
  return QString::fromUtf8(QJsonDocument(list).toJson(QJsonDocument::Compact));
}

[[noreturn]] void refuseBoxes() {
  throw Error("The boxes cannot be read. Give [[x, y, width, height], …] in pixels, with sizes above 0.");
}

QRectF boxOf(const QJsonValue& value) {
  const QJsonArray numbers = value.isObject()
                                 ? QJsonArray{value["x"], value["y"], value["width"], value["height"]}
                                 : value.toArray();
  if (numbers.size() != 4 ||
      !std::all_of(numbers.begin(), numbers.end(), std::mem_fn(&QJsonValueConstRef::isDouble)))
    refuseBoxes();
  const QRectF box(numbers[0].toDouble(), numbers[1].toDouble(), numbers[2].toDouble(),
                   numbers[3].toDouble());
  if (box.isEmpty()) refuseBoxes();
  return box;
}

/// "1, 2, 3, 4; 5 6 7 8" as JSON.
QString bracketed(const QString& text) {
  static const QRegularExpression between("[\\s,]+");
  QStringList boxes;
  for (const auto& box : text.split(';', Qt::SkipEmptyParts))
    boxes << box.split(between, Qt::SkipEmptyParts).join(',');
  return "[[" + boxes.join("],[") + "]]";
}

}  // namespace

QString boxesText(const QList<QRectF>& boxes) {
  QJsonArray list;
  for (const QRectF& box : boxes) list << QJsonArray{box.x(), box.y(), box.width(), box.height()};
  return boxes.isEmpty() ? QString() : compact(list);
}

QList<QRectF> parseBoxes(const QString& text) {
  if (text.isEmpty()) return {};
  const auto json =
      QJsonValue::fromJson((text.startsWith('[') || text.startsWith('{') ? text : bracketed(text)).toUtf8());
  if (!json.isArray() || json[0].isDouble()) return {boxOf(json)};
  QList<QRectF> boxes;
  for (const auto& box : json.toArray()) boxes << boxOf(box);
  return boxes;
}

QString candidatesText(const std::vector<Candidate>& candidates) {
  QJsonArray list;
  for (const auto& candidate : candidates) {
    QJsonObject fields{
        {"answer", candidate.answer}, {"confidence", candidate.confidence}, {"index", candidate.index}};
    if (candidate.label != candidate.answer) fields["label"] = candidate.label;
    list << fields;
  }
  return compact(list);
}

std::vector<Candidate> parseCandidates(const QString& text) {
  const auto json = QJsonDocument::fromJson(text.toUtf8());
  std::vector<Candidate> candidates;
  for (const QJsonValue fields : json.array()) {
    const auto answer = fields[u"answer"].toString();
    candidates.push_back({answer, fields[u"label"].toString(answer), fields[u"confidence"].toDouble(),
                          fields[u"index"].toInt()});
  }
  const auto isSound = [](const Candidate& each) {
    return !each.answer.isEmpty() && each.confidence >= 0 && each.confidence <= 1 && each.index >= 0;
  };
  if (!json.isArray() || !std::ranges::all_of(candidates, isSound))
    throw Error("The candidates cannot be read. Give them as radask prints them, or leave them out.");
  return candidates;
}

}  // namespace radask
