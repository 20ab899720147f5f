#include "app/review/tables/bundle_import.h"

#include <QFileInfo>

#include "app/datasets/bundle_folder.h"
#include "app/review/queues/queue_store.h"
#include "app/review/review_store.h"
#include "app/review/tables/row_cases.h"
#include "app/workspace/workspace.h"

namespace radask {
namespace {

std::vector<Case> newCasesIn(Workspace& workspace, const QDir& folder,
                             const std::function<void(double)>& progress) {
  auto rows = readTable(folder.filePath("answers.jsonl"), {"question"});
  std::erase_if(rows, isHeldBack);
  RowCases cases(workspace);
  std::vector<Case> found;
  for (double done = 0; auto& row : rows) {
    progress(done++ / static_cast<double>(rows.size()));
    row.cells.insert({{"verdict", outcomeNames(Outcome::Open)}, {"verdict_id", "none"}});
    auto parsed = parseVerdictRow(row, folder);
    if (auto subject = cases.caseOf(parsed); subject.id == 0) found.push_back(std::move(subject));
  }
  return found;
}

}  // namespace

VerdictImport importBundle(Workspace& workspace, const QString& folder,
                           const std::function<void(double)>& progress) {
  bundle::verify(folder);
  const QDir root(QDir::cleanPath(QDir(folder).absolutePath()));
  const auto cases = newCasesIn(workspace, root, [&](double done) { progress(done / 2); });
  const auto verdicts = root.filePath("verdicts.jsonl");
  auto result = QFileInfo(verdicts).size() == 0
                    ? VerdictImport()
                    : importVerdictTable(workspace, verdicts, usualReviewer(),
                                         [&](double done) { progress((1 + done) / 2); });
  if (!result.badRows.empty() || cases.empty()) return result;

  workspace.database().transaction([&] {
    std::vector<QueuedCase> queued;
    queued.reserve(cases.size());
    for (const Case& subject : cases) queued.push_back({ReviewStore(workspace).add(subject)});
    result.queued =
        QueueStore(workspace).add({.name = root.dirName(), .order = Picking::Listed}, queued).size;
  });
  return result;
}

}  // namespace radask
