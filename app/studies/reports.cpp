#include "app/studies/reports.h"

#include <QSet>

#include "app/format.h"
#include "app/studies/index/search_text.h"
#include "app/tables/table.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask {
namespace {

QString firstOf(const TableRow& row, const QStringList& columns) {
  for (const auto& column : columns) {
    if (auto cell = row.cells.value(column); !cell.isEmpty()) return cell;
  }
  return {};
}

/// The studies that agree with every key that the row gives. Throws unless they are one patient's.
QList<qint64> studiesOf(Database& database, const TableRow& row) {
  QMap<QString, QString> keys{{"uid", firstOf(row, {"study_uid", "study_instance_uid"})},
                              {"accession", firstOf(row, {"accession", "accession_number", "accession_no"})}};
  if (keys["uid"].isEmpty() && keys["accession"].isEmpty()) throw Error("it gives no study_uid or accession");
  keys["dicom_id"] = row.cells.value("patient_id");

  QStringList conditions;
  QVariantList values;
  for (const auto& [column, value] : keys.asKeyValueRange()) {
    if (value.isEmpty()) continue;
    conditions << column + " = ?";
    values << value;
  }
  QList<qint64> found;
  QSet<qint64> patients;
  for (auto match = database.run(
           "SELECT studies.id, patient FROM studies JOIN patients ON patients.id = patient WHERE " +
               conditions.join(" AND "),
           values);
       match.next();) {
    found << match.value(0).toLongLong();
    patients << match.value(1).toLongLong();
  }
  if (found.isEmpty())
    throw Error("no study matches. Import the study first, and check for lost leading zeros");
  if (patients.size() > 1) throw Error("it matches studies of several patients. Add a column patient_id");
  return found;
}

}  // namespace

std::vector<ReportResult> attachReports(Workspace& workspace, const QString& tablePath) {
  auto& database = workspace.database();
  std::vector<ReportResult> results;
  QMap<qint64, QStringList> reports;  // several rows for a study are a report and its addenda
  for (const auto& row : readTable(tablePath, {"report"})) {
    auto& result = results.emplace_back(row.line);
    try {
      const auto text = row.cells.value("report");
      if (text.isEmpty()) throw Error("the report is empty");
      for (const auto study : studiesOf(database, row)) reports[study] << text;
    } catch (const Error& error) {
      result.problem =
          QString::fromStdString(fmt::format("{}, line {}: {}.", tablePath, row.line, error.what()));
    }
  }
  database.transaction([&] {
    for (const auto& [study, texts] : reports.asKeyValueRange()) {
      database.run("INSERT OR REPLACE INTO reports VALUES (?, ?, ?)",
                   {study, texts.join("\n\n"), studies::searchText(texts)});
    }
  });
  return results;
}

}  // namespace radask
