#pragma once

#include "app/paths.h"
#include "app/worded.h"
#include "tests/support/noise_slice.h"
#include "tests/support/program.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/tiny_model.h"
#include "tests/support/zip_writer.h"

namespace radask::test {

/// Patients' files, a tiny model, and a workspace that is used through the command line.
struct Clinic : ScratchFolder {
  Program radask{path("workspace")};
  QString tiny = path("tiny");

  Clinic() { writeTinyModel(toPath(tiny)); }

  /// Its study's UID is made of `id`.
  QString slice(const QString& name, int number, const QByteArray& id,
                const QByteArray& patientName = "Roe^Ann") const {
    const auto uid = "1.4." + QByteArray::number(qChecksum(id + patientName));
    return noiseSlice(number, {{"PatientID", id},
                               {"PatientName", patientName},
                               {"StudyInstanceUID", uid},
                               {"SeriesInstanceUID", uid + ".1"}})
        .write(path(name));
  }

  void ask(const QString& image) const { radask({"ask", image, "Which organ?", "--model", tiny}); }

  /// The arguments that fine-tune `from` on two images.
  [[nodiscard]] QStringList training(const QString& name, const QString& from, const QString& first,
                                     const QString& second) const {
    const auto table =
        worded("image,question,answer\n{},Which organ?,liver\n{},Which organ?,lung\n", first, second);
    return {"train",    write(name + ".csv", table.toUtf8()),
            "--from",   from,
            "--name",   name,
            "--preset", write("short.json", R"({"training": {"epochs": 1}})")};
  }
};

}  // namespace radask::test
