#include "app/datasets/class_folders.h"

#include <set>

#include <QDirIterator>
#include <QRegularExpression>

#include "app/datasets/classes.h"
#include "app/datasets/holding_out.h"
#include "app/imaging/image_file.h"
#include "app/imaging/refusal.h"

namespace radask {
namespace {

QFileInfoList foldersIn(const QDir& folder) {
  return folder.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name);
}

/// For an image that does not say: as in NIH's 00000061_012.png, or in patient12/front.png.
QString patientInName(const QString& relativePath) {
  static const QRegularExpression pattern(R"(\b\d{8}(?=_\d{3}\.)|(patient|person|subject)[_ -]?\d+)",
                                          QRegularExpression::CaseInsensitiveOption);
  return pattern.match(relativePath).captured().toLower();
}

std::vector<Question> picturesOfClass(const QDir& folder) {
  std::set<QString> paths;
  for (QDirIterator files(folder.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
    paths.insert(files.next());
  std::vector<Question> pictures;
  for (const auto& path : paths) {
    try {
      const auto patient = ImageFile::readHeader(path).info.patientId;
      pictures.push_back(
          labelled(path, {folder.dirName().replace('_', ' ')},
                   patient.isEmpty() ? patientInName(folder.relativeFilePath(path)) : patient));
    } catch (const UnknownFormat&) {
      continue;  // such as a README
    } catch (const NotAnImage&) {
      continue;  // such as a DICOMDIR
    }
  }
  return pictures;
}

}  // namespace

Dataset readClassFolders(const QDir& folder) {
  std::map<Split, QString> parts;
  for (const auto& part : foldersIn(folder)) {
    if (const auto split = parseSplit(part.fileName())) parts[*split] = part.filePath();
  }
  const bool isSplit = !parts.empty();
  if (!isSplit) parts[Split::Training] = folder.path();

  Dataset dataset{.name = folder.dirName(), .purpose = Purpose::Labelling};
  std::set<QString> classes;
  for (const auto& [split, part] : parts) {
    for (const auto& each : foldersIn(part)) {
      auto pictures = picturesOfClass(each.filePath());
      if (!pictures.empty()) classes.insert(each.fileName());
      std::ranges::move(pictures, std::back_inserter(dataset.splits[split]));
    }
  }
  if (classes.size() < 2) return {};
  if (isSplit) return dataset;
  const auto pictures = dataset.splits[Split::Training].size();
  holdOut(dataset, Split::Test, pictures / 5);
  holdOut(dataset, Split::Validation, pictures / 10);
  return dataset;
}

}  // namespace radask
