#include "app/studies/index/stack_store.h"

#include <algorithm>

#include <QtEndian>

namespace radask::studies {
namespace {

constexpr qsizetype vectorBytes = sizeof(PatientVector::val);

std::optional<SliceGeometry> unpacked(const QByteArray& bytes) {
  if (bytes.size() != 3 * vectorBytes) return {};
  const auto vector = [&bytes](int index) {
    PatientVector result;
    qFromLittleEndian<quint64>(bytes.begin() + index * vectorBytes, 3, result.val);
    return result;
  };
  return SliceGeometry{vector(0), {vector(1), vector(2)}};
}

std::vector<Stack> stacksOf(Database& database, qint64 series) {
  auto row = database.run(
      R"(SELECT id, path, frames, instance, acquisition, time_point, kind, columns, rows, geometry
                             FROM images WHERE series = ?)",
      {series});
  const auto optional = [&row](int column) {
    return row.isNull(column) ? std::nullopt : std::optional(row.value(column).toInt());
  };
  std::vector<SliceRecord> slices;
  while (row.next()) {
    slices.push_back({.id = row.value(0).toLongLong(),
                      .path = row.value(1).toString(),
                      .frames = row.value(2).toInt(),
                      .instance = optional(3),
                      .acquisition = optional(4),
                      .timePoint = optional(5),
                      .kind = row.value(6).toString(),
                      .size = {row.value(7).toInt(), row.value(8).toInt()},
                      .geometry = unpacked(row.value(9).toByteArray())});
  }
  return arrangeStacks(std::move(slices));
}

/// The one value that a statement gives, or null.
QVariant single(Database& database, const QString& statement, const QVariantList& values) {
  auto row = database.run(statement, values);
  return row.next() ? row.value(0) : QVariant();
}

void dropEmptied(Database& database, qint64 series) {
  const auto study = single(database, "DELETE FROM series WHERE id = ? RETURNING study", {series});
  const auto patient = single(database,
                              "DELETE FROM studies WHERE id = ? AND NOT EXISTS (SELECT 1 FROM series WHERE "
                              "study = studies.id) RETURNING patient",
                              {study});
  database.run(
      "DELETE FROM patients WHERE id = ? AND NOT EXISTS (SELECT 1 FROM studies WHERE patient = patients.id)",
      {patient});
}

}  // namespace

QVariant packed(const std::optional<SliceGeometry>& geometry) {
  if (!geometry) return {};
  QByteArray bytes(3 * vectorBytes, Qt::Uninitialized);
  const auto& [rightward, downward] = geometry->orientation;
  for (int index = 0; const auto& vector : {geometry->positionMm, rightward, downward}) {
    qToLittleEndian<quint64>(vector.val, 3, bytes.data() + index++ * vectorBytes);
  }
  return bytes;
}

Stack stackWith(Database& database, const QString& column, const QVariant& value) {
  auto image = database.run(QString("SELECT id, series FROM images WHERE %1 = ?").arg(column), {value});
  if (!image.next()) return {};
  const auto id = image.value(0).toLongLong();
  for (auto& stack : stacksOf(database, image.value(1).toLongLong())) {
    if (std::ranges::contains(stack.slices, id, &SliceRecord::id)) return std::move(stack);
  }
  return {};
}

void restack(Database& database, qint64 series) {
  const auto stacks = stacksOf(database, series);
  database.run("DELETE FROM stacks WHERE series = ?", {series});
  for (const auto& stack : stacks) {
    const auto& middle = stack.slices[stack.slices.size() / 2];
    database.run(
        "INSERT INTO stacks VALUES (?, ?, ?, ?, ?)",
        {stack.id(), series, stack.part, qint64{std::ssize(stack.slices) * middle.frames}, middle.id});
  }
  if (stacks.empty()) dropEmptied(database, series);
}

}  // namespace radask::studies
