#include "app/upkeep/forgetting/census.h"

#include <QDirListing>

#include "app/imaging/image_file.h"
#include "app/review/case_making.h"
#include "app/studies/import/own_copies.h"
#include "app/studies/index/identity.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask::forgetting {
namespace {

QString caseKeyOf(const QString& patientId, const QString& studyUid) {
  return patientKeyOf(patientId.isEmpty() ? studyUid : patientId);
}

QString folderOf(const QString& path) { return path.left(std::max<qsizetype>(path.lastIndexOf('/'), 0)); }

QSet<QString> foldersAbove(const QStringList& files) {
  QSet<QString> folders;
  for (const auto& file : files) {
    for (auto folder = folderOf(file); !folder.isEmpty() && !folders.contains(folder);
         folder = folderOf(folder))
      folders << folder;
  }
  return folders;
}

QStringList filesAt(const QStringList& paths) {
  using enum QDirListing::IteratorFlag;
  QStringList files;
  for (const auto& path : paths) {
    if (QFileInfo(path).isFile()) files << path;
    for (const auto& file : QDirListing(path, FilesOnly | Recursive)) files << file.filePath();
  }
  return files;
}

class CensusTaker {
 public:
  void addListed(Database& database) {
    QHash<qint64, QString> identities;
    auto row = database.run(R"(SELECT patients.id, patients.identity, dicom_id, name, folder, uid
                               FROM patients JOIN studies ON patient = patients.id)");
    const auto text = [&](int column) { return row.value(column).toString(); };
    while (row.next()) {
      const auto id = row.value(0).toLongLong();
      auto& person =
          people_.try_emplace(identities[id] = text(1), id, text(2), text(3), text(4)).first->second;
      person.keys << caseKeyOf(text(2), text(5));
    }
    row = database.run(
        "SELECT patient, path FROM images JOIN series ON series.id = series JOIN studies ON studies.id = "
        "study");
    while (row.next()) {
      people_[identities.value(row.value(0).toLongLong())].files << text(1);
      counted_ << text(1);
    }
  }

  /// Files that share a key other than 0 are one patient's, so that an index of millions needs few headers.
  void add(const QString& path, std::optional<qint64> searchKey = {}) {
    if (counted_.contains(path)) return;
    counted_ << path;
    if (searchKey && bySearchKey_.contains(*searchKey)) return bySearchKey_[*searchKey]->files.append(path);
    ImageHeader header;
    try {
      if (searchKey != 0) header = ImageFile::readHeader(path);
    } catch (const Error&) {
      return unreadable_.append(path);
    }
    const auto& info = header.info;
    const auto identity = studies::identify(path, info, header.placement);
    auto& person = people_.try_emplace(identity.patient, 0, info.patientId, info.patientName, identity.folder)
                       .first->second;
    person.keys << caseKeyOf(info.patientId, info.studyUid);
    person.files << path;
    if (searchKey && identity.folder.isEmpty()) bySearchKey_[*searchKey] = &person;
  }

  Census finish(const TrainingFiles& trainedOn) && {
    Census census{.unreadable = unreadable_, .trainedOn = trainedOn};
    for (auto& [identity, person] : people_) census.people.emplace_back(std::move(person)).keys.remove({});
    return census;
  }

 private:
  std::map<QString, Person> people_;
  QHash<qint64, Person*> bySearchKey_;
  QSet<QString> counted_;
  QStringList unreadable_;
};

}  // namespace

Census Census::of(Workspace& workspace, const QStringList& alsoPaths,
                  const std::function<void(double)>& progress) {
  auto& database = workspace.database();
  CensusTaker taker;
  taker.addListed(database);
  const auto trainedOn = trainingFilesOf(workspace);
  auto files = filesAt(alsoPaths) + trainedOn.keys() + studies::OwnCopies(workspace).all();
  for (auto row = database.run("SELECT path FROM answers UNION SELECT path FROM cases"); row.next();)
    files << row.value(0).toString();
  for (double done = 0; const auto& file : files) {
    progress(done++ / static_cast<double>(files.size()));
    taker.add(file);
  }
  for (auto row = database.run("SELECT path, patient FROM search_items"); row.next();)
    taker.add(row.value(0).toString(), row.value(1).toLongLong());
  return std::move(taker).finish(trainedOn);
}

QSet<QString> Census::foldersOnlyOf(const QSet<QString>& files) const {
  auto others = unreadable;
  for (const auto& person : people) others << person.files;
  others.removeIf([&](const QString& file) { return files.contains(file); });
  return foldersAbove(files.values()) - foldersAbove(others);
}

}  // namespace radask::forgetting
