#include "app/studies/library.h"

#include <QSet>

#include "app/studies/import/own_copies.h"
#include "app/studies/index/search_text.h"
#include "app/studies/index/stack_store.h"
#include "app/workspace/workspace.h"

namespace radask {
namespace {

QDate dateOf(const QVariant& iso) { return QDate::fromString(iso.toString(), Qt::ISODate); }

std::vector<SeriesEntry> selectSeries(Database& database, const QString& condition,
                                      const QVariantList& values) {
  auto row = database.run(R"(
      SELECT stacks.id, study, uid, modality, description, part, number, slices, path
      FROM stacks JOIN series ON series.id = stacks.series JOIN images ON images.id = middle_image
      WHERE )" + condition + " ORDER BY study, number NULLS LAST, series.id, length(part), part",
                          values);
  std::vector<SeriesEntry> entries;
  while (row.next()) {
    entries.push_back({.id = row.value(0).toLongLong(),
                       .studyId = row.value(1).toLongLong(),
                       .uid = row.value(2).toString(),
                       .modality = row.value(3).toString(),
                       .description = row.value(4).toString(),
                       .part = row.value(5).toString(),
                       .number = row.isNull(6) ? std::nullopt : std::optional(row.value(6).toInt()),
                       .sliceCount = row.value(7).toInt(),
                       .middleFile = row.value(8).toString()});
  }
  return entries;
}

}  // namespace

QString SeriesEntry::title() const {
  return part.isEmpty() || description.isEmpty() ? description + part
                                                 : QString("%1 (%2)").arg(description, part);
}

std::vector<StudyEntry> StudyLibrary::studies(const StudyFilter& filter) const {
  QStringList conditions{filter.withReportOnly ? "reports.study NOT NULL" : "TRUE"};
  QVariantList values;
  const auto require = [&](const char* condition, const QVariantList& bound) {
    conditions << condition;
    values << bound;
  };
  for (const auto& word : studies::searchText({filter.text}).split(' ', Qt::SkipEmptyParts)) {
    require(R"((instr(studies.search_text, ?) OR instr(reports.search_text, ?) OR
                EXISTS (SELECT 1 FROM series s WHERE s.study = studies.id AND instr(s.search_text, ?))))",
            {word, word, word});
  }
  if (!filter.modality.isEmpty()) {
    require("EXISTS (SELECT 1 FROM series s WHERE s.study = studies.id AND s.modality = ?)",
            {filter.modality});
  }
  if (filter.from.isValid()) require("date >= ?", {filter.from.toString(Qt::ISODate)});
  if (filter.until.isValid()) require("date <= ?", {filter.until.toString(Qt::ISODate)});

  auto row = workspace_.database().run(R"(
      SELECT studies.id, patient, name, dicom_id, sex, birth_date, folder, studies.uid, studies.description,
             accession, date, group_concat(DISTINCT modality), count(*), sum(slices), reports.study NOT NULL
      FROM studies JOIN patients ON patients.id = patient
        JOIN series ON series.study = studies.id JOIN stacks ON stacks.series = series.id
        LEFT JOIN reports ON reports.study = studies.id
      WHERE )" + conditions.join(" AND ") + R"(
      GROUP BY studies.id ORDER BY folder, name COLLATE NOCASE, dicom_id, patient, date DESC, studies.id)",
                                       values);
  std::vector<StudyEntry> entries;
  while (row.next()) {
    entries.push_back({.id = row.value(0).toLongLong(),
                       .patient = {.id = row.value(1).toLongLong(),
                                   .name = row.value(2).toString(),
                                   .patientId = row.value(3).toString(),
                                   .sex = row.value(4).toString(),
                                   .birthDate = dateOf(row.value(5)),
                                   .folder = row.value(6).toString()},
                       .uid = row.value(7).toString(),
                       .description = row.value(8).toString(),
                       .accessionNumber = row.value(9).toString(),
                       .date = dateOf(row.value(10)),
                       .modalities = row.value(11).toString().split(',', Qt::SkipEmptyParts),
                       .seriesCount = row.value(12).toInt(),
                       .sliceCount = row.value(13).toInt(),
                       .hasReport = row.value(14).toBool()});
  }
  return entries;
}

std::vector<SeriesEntry> StudyLibrary::series(std::optional<std::int64_t> studyId) const {
  auto& database = workspace_.database();
  return studyId ? selectSeries(database, "study = ?", {qint64{*studyId}})
                 : selectSeries(database, "TRUE", {});
}

std::optional<SeriesEntry> StudyLibrary::seriesOf(const QString& path) const {
  auto& database = workspace_.database();
  const auto stack = studies::stackWith(database, "path", QFileInfo(path).absoluteFilePath());
  if (stack.slices.empty()) return {};
  const auto entries = selectSeries(database, "stacks.id = ?", {stack.id()});
  return entries.empty() ? std::nullopt : std::optional(entries.front());
}

QStringList StudyLibrary::files(std::int64_t seriesId) const {
  QStringList paths;
  for (const auto& slice : studies::stackWith(workspace_.database(), "id", qint64{seriesId}).slices)
    paths << slice.path;
  return paths;
}

QStringList StudyLibrary::missingFiles(std::int64_t seriesId) const {
  auto paths = files(seriesId);
  paths.removeIf([](const QString& path) { return QFile::exists(path); });
  return paths;
}

QStringList StudyLibrary::modalities() const {
  QStringList names;
  auto row =
      workspace_.database().run("SELECT DISTINCT modality FROM series WHERE modality != '' ORDER BY 1");
  while (row.next()) names << row.value(0).toString();
  return names;
}

QString StudyLibrary::report(std::int64_t studyId) const {
  auto row = workspace_.database().run("SELECT text FROM reports WHERE study = ?", {qint64{studyId}});
  return row.next() ? row.value(0).toString() : QString();
}

void StudyLibrary::removePatient(std::int64_t patientId) {
  removeImages(
      "series IN (SELECT series.id FROM series JOIN studies ON studies.id = study WHERE patient = ?)",
      qint64{patientId});
}

void StudyLibrary::removeStudy(std::int64_t studyId) {
  removeImages("series IN (SELECT id FROM series WHERE study = ?)", qint64{studyId});
}

void StudyLibrary::removeSeries(std::int64_t seriesId) {
  QStringList ids;
  for (const auto& slice : studies::stackWith(workspace_.database(), "id", qint64{seriesId}).slices) {
    ids << QString::number(slice.id);
  }
  removeImages("id IN (SELECT value FROM json_each(?))", QString("[%1]").arg(ids.join(',')));
}

void StudyLibrary::removeImages(const QString& condition, const QVariant& value) {
  auto& database = workspace_.database();
  QStringList paths;
  database.transaction([&] {
    QSet<qint64> touched;
    for (auto row =
             database.run("DELETE FROM images WHERE " + condition + " RETURNING series, path", {value});
         row.next();) {
      touched << row.value(0).toLongLong();
      paths << row.value(1).toString();
    }
    for (const auto series : touched) studies::restack(database, series);
  });
  const studies::OwnCopies copies(workspace_);
  for (const auto& path : paths) copies.discardUnlessAskedAbout(path, database);
}

}  // namespace radask
