#include "app/search/index_job.h"

#include "app/format.h"
#include "app/jobs/running_job.h"
#include "app/models/model_store.h"
#include "app/paths.h"
#include "app/search/indexer.h"
#include "inference/engine/engine.h"
#include "inference/error.h"

namespace radask {
namespace {

/// Only under a folder that is there: a drive that is not mounted has lost nothing.
int forgetDeletedFiles(Workspace& workspace, const QString& source) {
  if (!QFileInfo(source).isDir()) return 0;
  auto files = indexedFiles(workspace, source);
  files.removeIf([](const QString& file) { return QFile::exists(file); });
  return removeFromIndex(workspace, files);
}

std::vector<Listed> listOfOtherModels(const ItemStore& store) {
  std::vector<Listed> pictures;
  for (const auto& item : store.unembedded()) {
    if (item.description.source == ItemDescription::studiesSource) continue;
    pictures.push_back({.path = item.path,
                        .frame = QString::number(item.frame),
                        .window = item.window,
                        .description = {ItemDescription::filesSource}});
  }
  return pictures;
}

}  // namespace

JobOrder indexOrder(Workspace& workspace, const QStringList& sources, const QString& model,
                    const Runtime& runtime) {
  nlohmann::json request{{"model", fromPath(ModelStore(workspace).locate(model))},
                         {"sources", nlohmann::json::array()}};
  for (const auto& source : sources) request["sources"].push_back(locateDataset(workspace, source));
  // Never a folder's name, which is often a patient's.
  return {indexJobKind, sources.isEmpty() ? "Index the studies" : "Index a collection", request.dump(),
          runtime};
}

JobReport runIndexJob(RunningJob& job) {
  auto& workspace = job.workspace();
  const auto model =
      ModelStore(workspace).open(job.request().at("model").get<QString>(), job.downloadWatcher());
  Engine engine(model.folder, job.runtime());

  std::vector<Listed> pictures;
  double done = 0;
  const auto reportFailure = [&](const QString& path, const std::string& cause) {
    job.reportFailedItem({{"path", path}}, cause);
  };
  Indexer indexer(workspace, model.folder, engine.retriever(),
                  {[&](const Indexer::Counts& counts) {
                     job.setStep(counts.indexed + counts.known);
                     job.progress("Indexing", done / static_cast<double>(pictures.size()));
                   },
                   reportFailure});

  const auto sources = job.request().at("sources").get<std::vector<QString>>();
  const auto append = [&](std::vector<Listed> more) {
    std::ranges::move(more, std::back_inserter(pictures));
  };
  int removed = 0;
  int unreadSources = 0;
  for (const auto& source : sources) {
    try {
      append(listPictures(workspace, source, [&] { job.progress("Listing files", 0); }));
      removed += forgetDeletedFiles(workspace, source);
    } catch (const Error& error) {
      reportFailure(source, error.what());
      ++unreadSources;
    }
  }
  if (sources.empty()) {
    append(listImportedStudies(workspace));
    append(listOfOtherModels(indexer.store()));
  }
  for (const auto& picture : pictures) {
    indexer.add(picture);
    ++done;
  }

  const auto [indexed, known, failedPictures] = indexer.finish();
  const int failed = failedPictures + unreadSources;
  const auto total = indexer.store().embeddedCount();
  job.setStep(indexed + known);
  if (indexed + known + failed == 0)
    job.note("No images were found. Give a folder or a data set, or import studies first.");
  return {{{"job", job.id()},
           {"indexed", indexed},
           {"known", known},
           {"failed", failed},
           {"removed", removed},
           {"total", total},
           {"model", model.name}},
          fmt::format("{} indexed, {} known, {} failed, {} removed. Searchable with {}: {}", indexed, known,
                      failed, removed, model.name, total)};
}

}  // namespace radask
