#include "app/export/bundle/bundle.h"

#include <numeric>

#include <nlohmann/json.hpp>

#include <QDirIterator>
#include <QTemporaryDir>

#include "app/datasets/bundle_folder.h"
#include "app/export/bundle/methods.h"
#include "app/export/bundle/picture_writer.h"
#include "app/export/bundle/report.h"
#include "app/export/bundle/tables.h"
#include "app/json.h"
#include "app/models/checksum.h"
#include "app/paths.h"
#include "app/privacy/deidentifier.h"
#include "app/privacy/known_identity.h"
#include "app/review/freezing/split_store.h"
#include "app/worded.h"
#include "inference/error.h"

namespace radask {
namespace {

/// Each case takes along the split that the workspace has given its patient or picture.
bundle::Contents contentsOf(Workspace& workspace, const Selection& selection, Deidentifier& deidentify) {
  bundle::Contents contents{.files = std::vector<bundle::CaseFiles>(selection.cases.size()),
                            .pictures = static_cast<int>(selection.pictures.size())};
  const auto splits = SplitStore(workspace).fixed();
  for (const auto& reviewed : selection.cases) {
    Case& subject = contents.cases.emplace_back(deidentify(reviewed)).subject;
    subject.id = std::ssize(contents.cases);
    for (const auto& link : linksOf(reviewed.subject)) {
      // Splits that conflict go to the later one, so that nothing held out is trained on.
      if (splits.contains(link))
        subject.sourceSplit = std::max(subject.sourceSplit, std::optional(splits[link]));
    }
  }
  for (const auto& picture : selection.pictures) {
    contents.heldBack += int{picture.isHeld()};
    contents.masked += int{picture.masks && !picture.masks->isEmpty()};
  }
  return contents;
}

std::vector<std::size_t> byModelAndPicture(const Selection& selection) {
  std::vector<std::size_t> order(selection.cases.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) {
    return std::tie(selection.cases[index].subject.modelHash, selection.pictureOf[index]);
  });
  return order;
}

void writeManifest(const QDir& folder, const BundleSummary& summary) {
  std::map<std::string, std::string> files;
  for (QDirIterator walk(folder.path(), QDir::Files, QDirIterator::Subdirectories); walk.hasNext();) {
    const auto file = walk.next();
    files[folder.relativeFilePath(file).toStdString()] = sha256OfFile(toPath(file));
  }
  const nlohmann::ordered_json manifest{{bundle::formatField, bundle::formatVersion},
                                        {"version", RADASK_VERSION},
                                        {"created", QDateTime::currentDateTimeUtc().toString(Qt::ISODate)},
                                        {"questions", summary.questions},
                                        {"verdicts", summary.verdicts},
                                        {"pictures", summary.pictures},
                                        {"held_back", summary.heldBack},
                                        {"checksum", "sha256"},
                                        {"files", files}};
  writeFile(toPath(folder.filePath(bundle::manifestFile)), manifest.dump(1) + '\n');
}

BundleSummary writeInto(const QDir& folder, Workspace& workspace, const BundleOptions& options,
                        const ExportProgress& progress) {
  const auto selection = Selection::of(workspace, options.filter, progress);
  if (selection.cases.empty()) {
    throw Error("There is nothing to export. {}",
                options.filter.empty() ? "Ask a question or import verdicts first." : "Widen the filter.");
  }
  Deidentifier deidentify(workspace,
                          allKnownIdentity(workspace, std::bind_front(progress, "Reading headers")));
  auto contents = contentsOf(workspace, selection, deidentify);
  auto filter = options.filter;
  if (filter.contains(Facet::Reviewer)) filter[Facet::Reviewer] = {"those named in the tables"};
  contents.selection = filter.empty() ? "all answers and verdicts" : deidentify.redactor()(describe(filter));

  BundleSummary summary{.questions = static_cast<int>(contents.cases.size()), .heldBack = contents.heldBack};
  bundle::PictureWriter pictures(workspace, folder, options, deidentify, summary);
  for (double done = 0; const auto index : byModelAndPicture(selection)) {
    progress("Writing pictures", done++ / summary.questions);
    const Case& original = selection.cases[index].subject;
    Case& shared = contents.cases[index].subject;
    contents.files[index] = pictures.write(original, selection.pictures[selection.pictureOf[index]], shared);
    summary.verdicts += static_cast<int>(contents.cases[index].current().size());
    summary.redacted += int{shared.question != original.question || shared.answer() != original.answer()};
  }

  progress("Writing the tables and the report", 0.99);
  writeTables(folder, contents);
  const auto methods = methodsText(workspace, contents, options.settings.model, deidentify.redactor());
  writeFile(toPath(folder.filePath("methods.txt")), methods.toStdString() + '\n');
  writeReport(folder, contents, methods);
  writeManifest(folder, summary);
  progress("Finishing", 1);
  return summary;
}

}  // namespace

QString BundleSummary::text() const {
  QStringList lines{worded("Questions: {}. Verdicts: {}. Pictures: {}. Overlays: {}. DICOM files: {}.",
                           questions, verdicts, pictures, overlays, dicomFiles)};
  const auto add = [&](int count, const char* what) {
    if (count > 0) lines << worded("{}: {}.", what, count);
  };
  add(heldBack, "Pictures held back, since they may have burned-in text");
  add(redacted, "Questions or answers from which a name, ID or date was removed");
  add(withoutModel, "Answers without a map, since the workspace lacks the model that gave them");
  add(uncopied, "DICOM files left out, since their kind of pixel data cannot be copied");
  return lines.join('\n');
}

void requireRoomForBundle(const QString& folder) {
  if (folder.isEmpty()) throw Error("Name a folder for the bundle.");
  const bool isEmpty = QFileInfo(folder).isDir() && QDir(folder).isEmpty(QDir::AllEntries | QDir::Hidden |
                                                                         QDir::System | QDir::NoDotAndDotDot);
  if (QFileInfo::exists(folder) && !isEmpty)
    throw Error("{} exists, and a bundle never replaces anything. Name a new folder.", folder);
}

BundleSummary writeBundle(Workspace& workspace, const QString& folder, const BundleOptions& options,
                          const ExportProgress& progress) {
  requireRoomForBundle(folder);
  const auto target = std::filesystem::weakly_canonical(toPath(QDir::cleanPath(QDir(folder).absolutePath())));
  QDir().mkpath(fromPath(target.parent_path()));
  // The bundle is one level down, since a temporary folder is for its owner alone.
  const QTemporaryDir staging(fromPath(target) + ".incomplete-XXXXXX");
  if (!staging.isValid() || !QDir(staging.path()).mkdir("parts"))
    throw Error("Cannot write beside {}: {}.", folder, staging.errorString());
  const auto summary = writeInto(staging.filePath("parts"), workspace, options, progress);

  std::error_code failure;  // the system refuses if the folder has gained a file meanwhile
  std::filesystem::rename(toPath(staging.filePath("parts")), target, failure);
  if (failure) throw Error("Cannot write {}: {}. Name a new folder.", folder, failure.message());
  return summary;
}

}  // namespace radask
