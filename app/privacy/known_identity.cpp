#include "app/privacy/known_identity.h"

#include <QFileInfo>

#include "app/imaging/image_file.h"
#include "app/jobs/job_store.h"
#include "app/models/model_store.h"
#include "app/models/resources.h"
#include "app/privacy/name_tokens.h"
#include "app/privacy/privacy_store.h"
#include "app/tables/table.h"
#include "inference/error.h"

namespace radask {
namespace {

QSet<QString> tablesReadByJobs(Workspace& workspace) {
  QSet<QString> tables;
  for (const auto& job : JobStore(workspace).list()) {
    for (const auto& source : job.datasets()) {
      if (const QFileInfo file(source); file.isAbsolute() && file.isFile()) tables << source;
    }
  }
  return tables;
}

void learnTable(Redactor& redactor, const QString& table, QSet<QString>& files) {
  try {
    const QDir folder = QFileInfo(table).dir();
    for (const auto& row : readTable(table, {"image"})) {
      redactor.addName(row.cells.value("patient"));
      redactor.addId(row.cells.value("patient"));
      files << folder.absoluteFilePath(row.cells.value("image"));
    }
  } catch (const Error&) {
    return;  // it has been changed since, and says nothing now
  }
}

/// Folders are named after findings as well as after patients.
bool isInAPublicAnswer(const privacy::Token& word) {
  static const auto keys = [] {
    QSet<QString> all;
    for (const auto& answer : ModelFolder::read(resourcePath(starterName)).answers) {
      for (const auto& token : privacy::tokensOf(QString::fromStdString(answer.label))) all << token.key;
    }
    return all;
  }();
  return keys.contains(word.key);
}

}  // namespace

Redactor storedIdentity(Workspace& workspace) {
  const PrivacyStore store(workspace);
  Redactor redactor;
  for (const auto& name : store.patientNames()) redactor.addName(name);
  for (const auto& id : store.patientAndAccessionIds()) redactor.addId(id);
  return redactor;
}

Redactor allKnownIdentity(Workspace& workspace, const std::function<void(double)>& progress) {
  auto redactor = storedIdentity(workspace);
  const auto recorded = PrivacyStore(workspace).recordedFiles();
  QSet<QString> files(recorded.begin(), recorded.end());
  for (const auto& table : tablesReadByJobs(workspace)) learnTable(redactor, table, files);
  for (double done = 0; const auto& file : std::as_const(files)) {
    progress(done++ / static_cast<double>(files.size()));
    learnFile(redactor, file);
  }
  return redactor;
}

void learnFile(Redactor& redactor, const QString& path) {
  static const QSet<QString> ids{"PatientID",
                                 "RETIRED_OtherPatientIDs",
                                 "RETIRED_MedicalRecordLocator",
                                 "AccessionNumber",
                                 "StudyID",
                                 "AdmissionID",
                                 "PatientAddress",
                                 "PatientTelephoneNumbers",
                                 "InstitutionName",
                                 "InstitutionAddress"};
  for (const auto& word : privacy::wordsOfPath(path)) {
    if (!isInAPublicAnswer(word)) redactor.addPossibleName(word.key);
  }
  try {
    for (const Tag& tag : ImageFile::open(path)->tags()) {
      if (tag.vr != "PN" && !ids.contains(tag.name)) continue;
      for (const auto& value : tag.value.split('\\'))
        tag.vr == "PN" ? redactor.addName(value) : redactor.addId(value);
    }
  } catch (const Error&) {
    return;
  }
}

}  // namespace radask
