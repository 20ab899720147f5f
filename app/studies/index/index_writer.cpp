#include "app/studies/index/index_writer.h"

#include <QFileInfo>
#include <QTimeZone>

#include "app/imaging/file_bytes.h"
#include "app/imaging/refusal.h"
#include "app/studies/index/identity.h"
#include "app/studies/index/search_text.h"
#include "app/studies/index/stack_store.h"

namespace radask::studies {
namespace {

QVariant nullable(std::optional<int> number) { return number ? QVariant(*number) : QVariant(); }
QVariant nullable(QDate date) { return date.isValid() ? QVariant(date.toString(Qt::ISODate)) : QVariant(); }

QString kindOf(const Placement& placement) {
  if (placement.localizer) return "localiser";
  QStringList parts;
  if (placement.echo) parts << QString("echo %1").arg(*placement.echo);
  if (!placement.component.isEmpty()) parts << placement.component;
  return parts.join(", ");
}

bool isCopy(const QString& first, const QString& second) {
  try {
    return haveSameBytes(first, second);
  } catch (const Refusal&) {
    return false;  // a copy that cannot be read does not stand in for one that can
  }
}

/// Inserts a row unless its identity is there already, and returns the id either way.
qint64 ensure(Database& database, const QString& table, const QVariantList& values) {
  auto row = database.run(
      QString("INSERT INTO %1 VALUES (NULL%2) ON CONFLICT DO UPDATE SET identity = identity RETURNING id")
          .arg(table, QString(", ?").repeated(values.size())),
      values);
  row.next();
  return row.value(0).toLongLong();
}

}  // namespace

FileStamp FileStamp::of(const QString& path) {
  const QFileInfo file(path);
  return {.bytes = file.size(), .modifiedMs = file.lastModified(QTimeZone::UTC).toMSecsSinceEpoch()};
}

bool isIndexedAndUnchanged(Database& database, const QString& path) {
  auto row = database.run("SELECT bytes, modified_ms FROM images WHERE path = ?", {path});
  return row.next() && FileStamp{row.value(0).toLongLong(), row.value(1).toLongLong()} == FileStamp::of(path);
}

ImportResult IndexWriter::write(const ScannedImage& image) {
  struct Entry {
    qint64 id;
    QString path;
    qint64 series;
    qint64 fingerprint;
  };
  const qint64 fingerprint = image.header.fingerprint;
  std::vector<Entry> related;
  // The entry for this very path comes first.
  for (auto row = database_.run(R"(SELECT id, path, series, fingerprint FROM images
                                   WHERE path = ? OR fingerprint = ? ORDER BY path != ?)",
                                {image.path, fingerprint, image.path});
       row.next();) {
    related.push_back({row.value(0).toLongLong(), row.value(1).toString(), row.value(2).toLongLong(),
                       row.value(3).toLongLong()});
  }

  for (const auto& entry : related) {
    const bool here = entry.path == image.path;
    if (here && entry.fingerprint != fingerprint) {  // overwritten by another image
      database_.run("DELETE FROM images WHERE id = ?", {entry.id});
      touchedSeries_ << entry.series;
    } else if (here || !QFile::exists(entry.path)) {
      database_.run("UPDATE images SET path = ?, modified_ms = ? WHERE id = ?",
                    {image.path, image.stamp.modifiedMs, entry.id});
      return {.status = ImportStatus::Known,
              .reason = here ? QString() : "Moved from " + entry.path,
              .located = !here};
    } else if (isCopy(entry.path, image.path)) {
      return {.status = ImportStatus::Known, .reason = "A copy of " + entry.path, .indexedPath = entry.path};
    }
  }
  if (mode_ == ImportMode::Locate)
    return {.status = ImportStatus::Skipped, .reason = "Not one of the missing files"};
  insert(image);
  return {.status = ImportStatus::Added};
}

void IndexWriter::finish() {
  for (const auto series : std::exchange(touchedSeries_, {})) restack(database_, series);
}

void IndexWriter::insert(const ScannedImage& image) {
  const auto& [info, placement, fingerprint] = image.header;
  const auto series = seriesFor(image);
  std::optional<SliceGeometry> geometry;
  if (placement.positionMm && placement.orientation)
    geometry = {*placement.positionMm, *placement.orientation};
  database_.run(
      "INSERT INTO images VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      {series, image.path, image.stamp.bytes, image.stamp.modifiedMs, qint64{fingerprint}, info.frames,
       nullable(info.instanceNumber), nullable(placement.acquisition), nullable(placement.timePoint),
       kindOf(placement), info.rows, info.columns, packed(geometry)});
  touchedSeries_ << series;
}

qint64 IndexWriter::seriesFor(const ScannedImage& image) {
  const auto& info = image.header.info;
  const auto identity = identify(image.path, info, image.header.placement);
  auto& series = seriesByIdentity_[{identity.patient, identity.study, identity.series}];
  if (series != 0) return series;

  const auto patient = ensure(database_, "patients",
                              {identity.patient, info.patientName, info.patientId, info.patientSex,
                               nullable(info.birthDate), identity.folder});
  const auto study =
      ensure(database_, "studies",
             {patient, identity.study, info.studyUid, info.studyDescription, info.accessionNumber,
              nullable(info.studyDate),
              searchText({info.patientName, info.patientId, info.studyDescription, info.accessionNumber,
                          info.studyDate.toString(Qt::ISODate), QFileInfo(identity.folder).fileName()})});
  const auto description = info.isDicom ? info.seriesDescription : QFileInfo(image.path).fileName();
  return series =
             ensure(database_, "series",
                    {study, identity.series, info.seriesUid, info.modality, description,
                     nullable(info.seriesNumber), searchText({info.modality, description, info.bodyPart})});
}

}  // namespace radask::studies
