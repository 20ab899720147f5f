#include "app/review/tables/verdict_export.h"

#include <nlohmann/json.hpp>

#include "app/privacy/deidentifier.h"
#include "app/privacy/known_identity.h"
#include "app/review/analysis/labelling.h"
#include "app/review/case_making.h"
#include "app/review/review_store.h"
#include "app/review/tables/verdict_columns.h"
#include "app/tables/table_writer.h"

namespace radask {
namespace {

bool passes(const ByFacet<QString>& labels, const Filter& filter) {
  return std::ranges::all_of(filter, [&](const auto& rule) {
    const auto keyOf = std::bind_front(labelKey, rule.first);
    return std::ranges::contains(rule.second, keyOf(labels[rule.first]), keyOf);
  });
}

}  // namespace

void visitPassing(Workspace& workspace, const Filter& filter,
                  const std::function<void(const ReviewedCase&, const std::vector<const Verdict*>&)>& visit) {
  Labeller labeller;
  ReviewStore(workspace).visitReviewed([&](const ReviewedCase& reviewed) {
    auto verdicts = reviewed.current();
    if (!filter.empty()) {
      std::erase_if(verdicts, [&](const Verdict* verdict) {
        return !passes(labeller.labelsOf(reviewed, *verdict), filter);
      });
      if (verdicts.empty()) return;
    }
    visit(reviewed, verdicts);
  });
}

void visitVerdictRecords(Workspace& workspace, const ExportOptions& options,
                         const std::function<void(const nlohmann::ordered_json&)>& visit) {
  std::optional<Deidentifier> deidentify;  // making one makes the workspace's secret key
  if (!options.keepsIdentity) deidentify.emplace(workspace, allKnownIdentity(workspace));
  QHash<QString, QString> keptPaths;
  visitPassing(workspace, options.filter, [&](const ReviewedCase& reviewed, const auto& verdicts) {
    auto& kept = keptPaths[reviewed.subject.pictureHash];
    if (kept.isEmpty()) kept = keptPicture(workspace, reviewed.subject).path;
    auto [subject, history] = deidentify ? (*deidentify)(reviewed) : reviewed;
    if (!options.keepsIdentity) subject.picture.path = kept;
    for (const Verdict& verdict : history) {
      if (!options.withHistory && !std::ranges::contains(verdicts, verdict.id, &Verdict::id)) continue;
      visit(options.keepsIdentity ? toRecord(subject, verdict, kept)
                                  : toDeidentifiedRecord(subject, verdict));
    }
  });
}

int exportVerdicts(Workspace& workspace, const QString& path, const ExportOptions& options) {
  TableWriter table(path, options.keepsIdentity ? toRecord({}, {}, {}) : toDeidentifiedRecord({}, {}));
  visitVerdictRecords(workspace, options, [&](const auto& record) { table.add(record); });
  table.save();
  return table.rows();
}

}  // namespace radask
