#include "app/asking/answer_log.h"

#include <ranges>

#include <nlohmann/json.hpp>

#include "app/asking/picture_files.h"
#include "app/format.h"
#include "app/json.h"
#include "app/models/checksum.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Candidate, answer, label, confidence, index)

namespace {

template <typename Item>
QString toText(const std::vector<Item>& items) {
  return QString::fromStdString(nlohmann::json(items).dump());
}

template <typename Item>
std::vector<Item> fromText(const QVariant& text) {
  return nlohmann::json::parse(text.toString().toStdString()).get<std::vector<Item>>();
}

Answer fromRow(const QSqlQuery& row) {
  const auto text = [&](const char* column) { return row.value(column).toString(); };
  const auto warnings = fromText<QString>(row.value("warnings"));
  Answer answer{
      .id = row.value("id").toLongLong(),
      .askedAt = QDateTime::fromString(text("asked_at"), Qt::ISODateWithMs),
      .picture = {text("path"), text("file_hash"), row.value("frame").toInt(), {}, text("reformat")},
      .question = text("question"),
      .model = text("model"),
      .candidates = fromText<Candidate>(row.value("candidates")),
      .warnings = {warnings.begin(), warnings.end()},
      .modelHash = text("model_hash"),
      .precision = text("precision"),
      .pictureHash = text("picture_hash"),
      .version = text("version"),
      .withheld = text("withheld"),
      .isCalibrated = row.value("calibrated").toBool()};
  if (!row.isNull("window_width")) {
    answer.picture.window = {row.value("window_width").toDouble(), row.value("window_level").toDouble()};
  }
  return answer;
}

}  // namespace

QString AnswerLog::hashOf(const Picture& picture) {
  const auto pixels = sha256(picture.pixels);
  return QString::fromStdString(sha256(fmt::format("{}x{} {}", picture.width, picture.height, pixels)));
}

QString AnswerLog::keep(const Picture& picture) {
  auto hash = hashOf(picture);
  if (const auto path = picturePath(hash); !QFile::exists(path)) writePng(path, picture);
  return hash;
}

QString AnswerLog::picturePath(const QString& hash) const {
  return workspace_.folder("pictures/" + hash.left(2)).filePath(hash + ".png");
}

std::int64_t AnswerLog::record(const Answer& answer) {
  const auto& [path, fileHash, frame, window, reformat] = answer.picture;
  return workspace_.database().insert(
      R"(INSERT INTO answers (asked_at, path, file_hash, frame, window_width, window_level, reformat,
           picture_hash, question, model, model_hash, precision, version, withheld, calibrated,
           candidates, warnings)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
      {answer.askedAt.toString(Qt::ISODateWithMs), path, fileHash, frame, window ? window->width : QVariant(),
       window ? window->level : QVariant(), reformat, answer.pictureHash, answer.question, answer.model,
       answer.modelHash, answer.precision, answer.version, answer.withheld, answer.isCalibrated,
       toText(answer.candidates), toText(std::ranges::to<std::vector>(answer.warnings))});
}

Answer AnswerLog::find(std::int64_t id) const {
  auto row = workspace_.database().run("SELECT * FROM answers WHERE id = ?", {qint64{id}});
  if (!row.next()) throw Error("There is no recorded answer {}. See radask history.", id);
  return fromRow(row);
}

std::vector<Answer> AnswerLog::answers(const QString& fileHash) const {
  auto& database = workspace_.database();
  auto rows = fileHash.isEmpty()
                  ? database.run("SELECT * FROM answers ORDER BY id")
                  : database.run("SELECT * FROM answers WHERE file_hash = ? ORDER BY id", {fileHash});
  std::vector<Answer> answers;
  while (rows.next()) answers.push_back(fromRow(rows));
  return answers;
}

}  // namespace radask
