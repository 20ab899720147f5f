#include <ranges>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "app/cli/text_option.h"
#include "app/imaging/image_info.h"
#include "app/studies/library.h"
#include "app/workspace/workspace.h"

namespace radask::cli {
namespace {

struct SeriesRequest {
  QString search;
  QString modality;
};

void listSeries(const SeriesRequest& request, const Context& context) {
  Workspace workspace(context.settings.workspace);
  const StudyLibrary library(workspace);
  const auto modality = request.modality.toUpper();
  std::vector<Record> records;
  for (const auto& study : library.studies({.text = request.search, .modality = modality})) {
    const auto& patient = study.patient;
    for (const auto& series : library.series(study.id)) {
      if (!modality.isEmpty() && series.modality != modality) continue;
      auto& record = records.emplace_back(
          Record{{"patient", patient.folder.isEmpty() ? readableName(patient.name) : patient.folder},
                 {"patient_id", patient.patientId},
                 {"study_uid", study.uid},
                 {"accession", study.accessionNumber},
                 {"date", study.date.toString(Qt::ISODate)},
                 {"series_uid", series.uid},
                 {"modality", series.modality},
                 {"description", series.description},
                 {"part", series.part},
                 {"slices", series.sliceCount}});
      if (!context.console.json) continue;
      const auto files = library.files(series.id);
      record["files"] = std::ranges::to<std::vector>(files);
      record["report"] = study.hasReport ? Record(library.report(study.id)) : Record();
    }
  }
  context.console.table(records,
                        {"patient", "patient_id", "date", "modality", "description", "part", "slices"});
  if (records.empty() && !context.console.json)
    context.console.note("No series found. Add some with: radask import PATH");
}

}  // namespace

void addSeriesCommand(CLI::App& app, Context& context) {
  auto request = std::make_shared<SeriesRequest>();
  auto* command = app.add_subcommand("series", "List the imported series");
  addText(*command, "--search", request->search, "Words in the patient, study, series or report");
  addText(*command, "--modality", request->modality, "Such as CT or MR");
  command->callback([request, &context] { listSeries(*request, context); });
}

}  // namespace radask::cli
