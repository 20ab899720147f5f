#include "app/upkeep/forgetting/traces.h"

#include "app/asking/answer_log.h"
#include "app/imaging/file_bytes.h"
#include "app/review/case_making.h"
#include "app/upkeep/forgetting/record_store.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask::forgetting {
namespace {

class Tracer {
 public:
  Tracer(Workspace& workspace, const PatientChoice& choice, const UpkeepProgress& progress)
      : workspace_(workspace),
        choice_(choice),
        progress_(progress),
        store_(workspace),
        records_(store_.records()) {
    for (auto& path : choice_.paths) path = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    census_ = Census::of(workspace, choice_.paths, std::bind_front(progress, "Looking for their files"));
  }

  Traces run() && {
    choosePeople();
    hashFiles();
    chooseRecords();
    choosePictures();
    traces_.folders = census_.foldersOnlyOf(traces_.files);
    traces_.folders.removeIf(
        [this](const QString& folder) { return (workspace_.path() + '/').startsWith(folder + '/'); });
    return std::move(traces_);
  }

 private:
  [[nodiscard]] bool isUnderChosenPath(const QString& file) const {
    return std::ranges::any_of(choice_.paths, [&](const QString& path) {
      return file.startsWith(path) && (file.size() == path.size() || file[path.size()] == '/');
    });
  }

  void choosePeople() {
    const auto& id = choice_.patientId;
    QHash<QString, QString> labelled;  // each file with its case's key
    if (!id.isEmpty()) {
      for (const auto& file : census_.trainedOn.keys(id)) labelled[file] = {};
      labelled.insert(store_.filesLabelled(id));
    }
    QSet<QString> ids{id}, otherIds, names, otherNames, otherKeys;
    for (const auto& person : census_.people) {
      const auto isNamed = [&](const QString& file) {
        const auto key = labelled.constFind(file);
        return isUnderChosenPath(file) ||
               (key != labelled.cend() && (key->isEmpty() || person.keys.contains(*key)));
      };
      const bool isChosen = (choice_.listed != 0 && person.listed == choice_.listed) ||
                            (!id.isEmpty() && person.patientId == id) ||
                            (person.folder.isEmpty() && std::ranges::any_of(person.files, isNamed));
      (isChosen ? ids : otherIds) << person.patientId;
      (isChosen ? names : otherNames) << person.name;
      (isChosen ? keys_ : otherKeys) += person.keys;
      if (isChosen) traces_.people.push_back(person);
      for (const auto& file : person.files) {
        if (isChosen || isNamed(file)) traces_.files << file;
      }
    }
    for (const auto& file : census_.unreadable) {
      if (isUnderChosenPath(file) || labelled.contains(file)) traces_.files << file;
    }
    if (!id.isEmpty()) keys_ << patientKeyOf(id);
    traces_.patientIds = ids - (otherIds << QString());
    traces_.names = names - otherNames;
    traces_.keys = keys_ - otherKeys;
  }

  /// The hashes find what was asked about copies that are gone since.
  void hashFiles() {
    for (double done = 0; const auto& file : traces_.files) {
      progress_("Looking for their records", done++ / static_cast<double>(traces_.files.size()));
      try {
        traces_.fileHashes << sha256(file);
      } catch (const Error&) {
        continue;  // its records are still found by its path
      }
    }
  }

  /// A path may have held another patient's file before, as a CD drive's does. A case's key tells.
  void chooseRecords() {
    QSet<QString> othersHashes;
    for (const auto& record : records_) {
      const bool isLabelled = traces_.patientIds.contains(record.label) &&
                              (record.key.isEmpty() || record.label == choice_.patientId);
      if (isLabelled && record.key.isEmpty()) traces_.files << record.path;
      if (traces_.keys.contains(record.key) || isLabelled) {
        traces_.fileHashes << record.fileHash;
      } else if (!record.key.isEmpty() && !keys_.contains(record.key) && !isUnderChosenPath(record.path)) {
        othersHashes << record.fileHash;
      }
    }
    for (const auto& record : records_) {
      if (traces_.files.contains(record.path) && !othersHashes.contains(record.fileHash))
        traces_.fileHashes << record.fileHash;
    }
    traces_.fileHashes.remove({});
    const QSet unreadable(census_.unreadable.begin(), census_.unreadable.end());
    for (auto& record : records_) {
      record.isTheirs = traces_.fileHashes.contains(record.fileHash) ||
                        (record.fileHash.isEmpty() &&
                         (traces_.files.contains(record.path) || traces_.keys.contains(record.key)));
      if (!unreadable.contains(record.path)) continue;
      if (record.isTheirs) traces_.files << record.path;
      if (!record.isTheirs && !record.isCase && !othersHashes.contains(record.fileHash))
        ++traces_.untracedAnswers;
    }
  }

  /// A frozen set's questions are about kept pictures, so records may be about those in turn.
  void choosePictures() {
    const auto kept = workspace_.folder("pictures").path() + '/';
    QSet<QString> others;
    for (const auto& record : records_) {
      if (record.isTheirs) {
        traces_.shownPictures << record.pictureHash;
      } else if (!record.path.startsWith(kept)) {
        others << record.pictureHash;
      }
    }
    for (const auto& hash : traces_.shownPictures - others)
      traces_.files << AnswerLog(workspace_).picturePath(hash);
    for (const auto& record : records_) {
      if (!record.isTheirs && !(record.path.startsWith(kept) && traces_.files.contains(record.path))) {
        others << record.pictureHash;
        continue;
      }
      (record.isCase ? traces_.cases : traces_.answers) << record.id;
      traces_.shownPictures << record.pictureHash;
    }
    traces_.pictures = traces_.shownPictures - others;
  }

  Workspace& workspace_;
  PatientChoice choice_;
  const UpkeepProgress& progress_;
  RecordStore store_;
  std::vector<Record> records_;
  Census census_;
  QSet<QString> keys_;  // with those that another patient has too
  Traces traces_;
};

}  // namespace

Traces Traces::of(Workspace& workspace, const PatientChoice& choice, const UpkeepProgress& progress) {
  return Tracer(workspace, choice, progress).run();
}

}  // namespace radask::forgetting
