#include "app/review/tables/verdict_export.h"

#include <nlohmann/json.hpp>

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
    return std::ranges::count(rule.second, keyOf(labels[rule.first]), keyOf) > 0;
  });
}

}  // namespace

void visitVerdictRecords(Workspace& workspace, const ExportOptions& options,
                         const std::function<void(const nlohmann::ordered_json&)>& visit) {
  Labeller labeller;
  QHash<QString, QString> keptPaths;
  ReviewStore(workspace).visitReviewed([&](const ReviewedCase& reviewed) {
    auto verdicts = reviewed.current();
    if (!options.filter.empty()) {
      std::erase_if(verdicts, [&](const Verdict* verdict) {
        return !passes(labeller.labelsOf(reviewed, *verdict), options.filter);
      });
      if (verdicts.empty()) return;
    }
    auto& kept = keptPaths[reviewed.subject.pictureHash];
    if (kept.isEmpty()) kept = keptPicture(workspace, reviewed.subject).path;
    for (const Verdict& verdict : reviewed.history) {
      if (options.withHistory || std::ranges::count(verdicts, &verdict) > 0)
        visit(toRecord(reviewed.subject, verdict, kept));
    }
  });
}

int exportVerdicts(Workspace& workspace, const QString& path, const ExportOptions& options) {
  TableWriter table(path, toRecord({}, {}, {}));
  visitVerdictRecords(workspace, options, [&](const auto& record) { table.add(record); });
  table.save();
  return table.rows();
}

}  // namespace radask
