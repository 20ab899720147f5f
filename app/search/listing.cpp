#include "app/search/listing.h"

#include <QDirIterator>

#include "app/datasets/bundle_folder.h"
#include "app/datasets/captions.h"
#include "app/datasets/frozen_sets.h"
#include "app/format.h"
#include "app/search/item_store.h"
#include "inference/error.h"

namespace radask {
namespace {

void addLine(QString& lines, const QString& line) {
  if (line.isEmpty() || lines.split('\n').contains(line)) return;
  lines += lines.isEmpty() ? line : '\n' + line;
}

/// A picture that is in several splits counts as in the first: a model may have trained on it.
std::vector<Listed> picturesOf(const Dataset& dataset) {
  std::vector<Listed> pictures;
  std::map<PictureRequest, std::size_t> places;
  for (const auto& [split, questions] : dataset.splits) {
    for (const auto& question : questions) {
      const auto& picture = question.picture;
      const auto [place, isNew] = places.try_emplace(picture, pictures.size());
      if (isNew) {
        pictures.push_back({picture.path,
                            picture.frame,
                            picture.window,
                            question.patient,
                            question.modality.simplified(),
                            {dataset.name.simplified(), dataset.isSplit ? nameOf(split) : QString()}});
      }
      auto& description = pictures[place->second].description;
      if (question.answers.isEmpty()) {
        addLine(description.caption, question.text);
      } else {
        addLine(description.answers,
                question.text.simplified() + '\t' + question.answers.front().simplified());
      }
    }
  }
  return pictures;
}

Listed plainFile(Workspace& workspace, const QString& path, bool mayBeNoImage) {
  return {.path = path,
          .description = {isImported(workspace, path) ? ItemDescription::studiesSource
                                                      : ItemDescription::filesSource},
          .mayBeNoImage = mayBeNoImage};
}

std::vector<Listed> filesUnder(Workspace& workspace, const QString& folder,
                               const std::function<void()>& stillListing) {
  std::vector<Listed> files;
  for (QDirIterator entries(folder, QDir::Files, QDirIterator::Subdirectories); entries.hasNext();) {
    stillListing();
    files.push_back(plainFile(workspace, entries.next(), /*mayBeNoImage=*/true));
  }
  std::ranges::sort(files, {}, &Listed::path);
  return files;
}

}  // namespace

std::vector<Listed> listPictures(Workspace& workspace, const QString& nameOrPath,
                                 const std::function<void()>& stillListing) {
  if (FrozenSets(workspace).contains(nameOrPath) || !QFileInfo::exists(nameOrPath))
    return picturesOf(readDataset(workspace, nameOrPath));
  const QFileInfo file(QDir::cleanPath(QFileInfo(nameOrPath).absoluteFilePath()));
  const auto path = file.filePath();
  const auto suffix = file.suffix().toLower();
  if (!file.isDir()) {
    if (suffix == "zip" || file.fileName() == "DICOMDIR")
      throw Error("{} must be imported first, with radask import. Then run radask index without a path.",
                  path);
    if (!QStringList{"csv", "json", "jsonl", "ndjson", "tsv", "txt", "xls", "xlsx"}.contains(suffix))
      return {plainFile(workspace, path, /*mayBeNoImage=*/false)};
  }
  if (const auto captioned = findCaptionedSet(path)) return picturesOf(*captioned);
  if (!file.isDir()) return picturesOf(readDataset(path));
  if (const auto questions = findPublicSet(path)) return picturesOf(*questions);
  return filesUnder(workspace, bundle::isBundle(path) ? path + "/pictures" : path, stillListing);
}

std::vector<Listed> listImportedStudies(Workspace& workspace) {
  std::vector<Listed> files;
  for (const auto& path : importedFiles(workspace))
    files.push_back({.path = path, .description = {ItemDescription::studiesSource}});
  return files;
}

}  // namespace radask
