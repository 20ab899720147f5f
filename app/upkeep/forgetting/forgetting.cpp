#include "app/upkeep/forgetting/forgetting.h"

#include "app/asking/answer_log.h"
#include "app/imaging/image_info.h"
#include "app/jobs/job_store.h"
#include "app/models/model_store.h"
#include "app/studies/import/own_copies.h"
#include "app/studies/library.h"
#include "app/upkeep/forgetting/likenesses.h"
#include "app/upkeep/forgetting/mentions.h"
#include "app/upkeep/forgetting/record_store.h"
#include "app/upkeep/upkeep_lock.h"
#include "app/worded.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask {
namespace {

using namespace forgetting;

QString titleOf(const Person& person) {
  if (!person.folder.isEmpty()) return person.folder;
  const auto name = person.name.isEmpty() ? "No name" : readableName(person.name);
  return person.patientId.isEmpty() ? name : worded("{} ({})", name, person.patientId);
}

struct Plan {
  Plan(Workspace& workspace, const PatientChoice& choice, const UpkeepProgress& progress)
      : traces(Traces::of(workspace, choice, progress)) {
    const studies::OwnCopies ownCopies(workspace);
    for (const auto& file : traces.files) {
      if (ownCopies.contains(file) && QFile::exists(file)) copies << file;
    }
    auto likenesses = Likenesses::of(workspace, traces, progress);
    pictures = likenesses.strayPictures;
    for (const auto& hash : traces.pictures) pictures << AnswerLog(workspace).picturePath(hash);
    summary = {.files = static_cast<int>(traces.files.size()),
               .ownCopies = static_cast<int>(copies.size()),
               .answers = static_cast<int>(traces.answers.size()),
               .cases = static_cast<int>(traces.cases.size()),
               .pictures = static_cast<int>(traces.pictures.size()),
               .untracedAnswers = traces.untracedAnswers,
               .models = likenesses.models};
    for (const auto& person : traces.people) summary.patients << titleOf(person);
    RecordStore(workspace).count(traces, summary);
    jobs = jobsAbout(workspace, traces);
    summary.jobs = static_cast<int>(jobs.size());
  }

  Traces traces;
  QStringList copies;
  QStringList pictures;
  std::vector<std::int64_t> jobs;
  Forgetting summary;
};

void requireNoPendingJob(Workspace& workspace) {
  for (const auto& job : JobStore(workspace).list()) {
    if (job.isPending())
      throw Error(
          "Job {} has not ended, and may hold the patient's pictures. Wait for it, or cancel it and resume "
          "it afterwards.",
          job.id);
  }
}

void requireGone(const QString& path) {
  if (QFile::exists(path))
    throw Error("Cannot delete {}. Check its permissions, and remove the patient again.", path);
}

void deleteModels(Workspace& workspace, QStringList names) {
  ModelStore models(workspace);
  names.removeAll(starterName);
  while (names.contains(models.activeName())) models.rollBack();
  for (const auto& name : names) models.remove(name);
}

void deleteFiles(Workspace& workspace, const Plan& plan) {
  // Features are kept by run, not by picture. A killed run leaves the model that it was writing.
  auto folders = workspace.folder("cache").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot) +
                 workspace.folder("models").entryInfoList({".new-*"}, QDir::Dirs | QDir::Hidden);
  for (const auto& folder : folders) {
    if (folder.fileName() == "checksums") continue;
    QDir(folder.filePath()).removeRecursively();
    requireGone(folder.filePath());
  }
  for (const auto& picture : plan.pictures) {
    QFile::remove(picture);
    requireGone(picture);
  }
  const studies::OwnCopies ownCopies(workspace);
  for (const auto& copy : plan.copies) {
    ownCopies.discard(copy);
    requireGone(copy);
  }
}

void deleteRecords(Workspace& workspace, const Traces& traces) {
  RecordStore store(workspace);
  workspace.database().transaction([&] {
    store.erase(traces);
    store.blank(mentionOf(traces));
    dropRecentDatasets(workspace, traces);
  });
  StudyLibrary library(workspace);
  for (const auto& person : traces.people) library.removePatient(person.listed);
  for (const auto& file : traces.files) {  // single pictures of a folder
    if (const auto series = library.seriesOf(file)) library.removeSeries(series->id);
  }
}

}  // namespace

Forgetting planForgetting(Workspace& workspace, const PatientChoice& choice, const UpkeepProgress& progress) {
  return Plan(workspace, choice, progress).summary;
}

Forgetting forget(Workspace& workspace, const PatientChoice& choice, LearnedModels models,
                  const UpkeepProgress& progress) {
  const auto lock = lockForUpkeep(workspace);
  requireNoPendingJob(workspace);
  // A record that cannot be read would make another patient's picture look like a stray.
  if (workspace.database().texts("PRAGMA quick_check(1)").first() != "ok")
    throw Error("The database in {} is damaged, so nothing was removed. Restore a backup.", workspace.path());
  const Plan plan(workspace, choice, progress);
  if (const auto count = plan.summary.patients.size(); count > 1 && !choice.mayBeSeveral) {
    throw Error(
        "That fits {} patients whose IDs, names or birth dates differ. See them with --dry-run; then name a "
        "file of one with --path, or give --all.",
        count);
  }
  progress("Removing", 1);  // the last chance to cancel
  if (!plan.summary.isEmpty()) {
    requireNoPendingJob(workspace);
    // Records go last: they are how a second try finds what is left.
    for (const auto job : plan.jobs) JobStore(workspace).remove(job);
    if (models == LearnedModels::Delete) deleteModels(workspace, plan.summary.models.learned);
    deleteFiles(workspace, plan);
    deleteRecords(workspace, plan.traces);
  }
  RecordStore(workspace).scrub();
  return plan.summary;
}

}  // namespace radask
