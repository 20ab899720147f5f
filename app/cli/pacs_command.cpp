#include <ranges>

#include <QElapsedTimer>

#include "app/cli/commands.h"
#include "app/cli/interruption.h"
#include "app/cli/server_options.h"
#include "app/cli/text_option.h"
#include "app/format.h"
#include "app/imaging/image_info.h"
#include "app/or_null.h"
#include "app/pacs/finding.h"
#include "app/pacs/retrieval.h"
#include "app/workspace/workspace.h"

namespace radask::cli {
namespace {

Record recordOf(const PacsServer& server) {
  return {{"name", orNull(server.name)},
          {"host", server.host},
          {"port", server.port},
          {"called", server.calledTitle},
          {"calling", server.callingTitle},
          {"method", retrieveMethodNames(server.method)},
          {"listen_port", server.listenPort},
          {"tls", server.tls.enabled}};
}

Record recordOf(const FoundStudy& study) {
  return {{"study_uid", study.uid},
          {"patient", orNull(readableName(study.patientName))},
          {"patient_id", orNull(study.patientId)},
          {"birth_date", orNull(study.birthDate.toString(Qt::ISODate))},
          {"date", orNull(study.date.toString(Qt::ISODate))},
          {"modality", orNull(study.modalities.join(' '))},
          {"description", orNull(study.description)},
          {"accession", orNull(study.accessionNumber)},
          {"objects", study.objects ? Record(*study.objects) : Record()}};
}

void addEcho(CLI::App& pacs, Context& context) {
  auto* command = pacs.add_subcommand("echo", "Check that a server answers");
  command->callback([options = std::make_shared<ServerOptions>(*command), &context] {
    const auto server = options->chosen(context.settings.workspace);
    QElapsedTimer timer;
    timer.start();
    echo(server);
    auto record = recordOf(server);
    record["ms"] = timer.elapsed();
    context.console.result(record, fmt::format("{} answered in {} ms.", server.address(), timer.elapsed()));
  });
}

void addFind(CLI::App& pacs, Context& context) {
  auto* command = pacs.add_subcommand("find", "List a server's studies; * and ? are wildcards");
  const auto query = std::make_shared<StudyQuery>();
  addText(*command, "--patient-name", query->patientName, "The start of it: Doe, or \"Doe, J\"");
  addText(*command, "--patient-id", query->patientId, "");
  addText(*command, "--accession", query->accessionNumber, "");
  addText(*command, "--modality", query->modality, "Such as CT or MR");
  addText(*command, "--date", query->dates, "2024-03-31, 2024-03, 2024, or FROM..UNTIL");
  addText(*command, "--study", query->studyUid, "")->type_name("UID");
  command->add_option("--limit", query->limit, "500 by default")->check(CLI::Range(1, 1'000'000));
  command->callback([options = std::make_shared<ServerOptions>(*command), query, &context] {
    const auto [studies, hasMore] = findStudies(options->chosen(context.settings.workspace), *query);
    std::vector<Record> records;
    records.reserve(studies.size());
    for (const auto& study : studies) records.push_back(recordOf(study));
    context.console.table(
        records, {"patient", "patient_id", "date", "modality", "description", "accession", "study_uid"});
    if (hasMore) {
      context.console.note("The server has more. Narrow the search, or raise --limit.");
    } else if (studies.empty()) {
      context.console.note("No study matches. Some servers tell upper from lower case.");
    }
  });
}

void retrieve(Workspace& workspace, const PacsServer& server, const QString& uid, const std::stop_token& stop,
              Console& console) {
  const auto show = [&](int arrived, int expected) {
    console.progress(fmt::format("{} received", arrived), expected > 0 ? 1.0 * arrived / expected : 0);
  };
  const auto [files, withoutPicture, method, failure] = retrieveStudy(workspace, server, uid, show, stop);
  const Record record{{"study_uid", uid},
                      {"images", files.size()},
                      {"without_picture", withoutPicture},
                      {"method", retrieveMethodNames(method)},
                      {"files", std::ranges::to<std::vector>(files)}};
  if (!failure.isEmpty()) return console.fail(record, failure.toStdString());
  console.result(record,
                 fmt::format("Images retrieved: {}{}. To list them: radask series", files.size(),
                             withoutPicture > 0
                                 ? fmt::format("; objects without a picture, left out: {}", withoutPicture)
                                 : ""));
}

void addGet(CLI::App& pacs, Context& context) {
  auto* command =
      pacs.add_subcommand("get", "Copy studies into the workspace; Ctrl+C keeps what has arrived");
  const auto uids = std::make_shared<QStringList>();
  addTexts(*command, "--study", *uids, "As radask pacs find lists them")->type_name("UID ...")->required();
  command->callback([options = std::make_shared<ServerOptions>(*command), uids, &context] {
    const auto server = options->chosen(context.settings.workspace);
    Workspace workspace(context.settings.workspace);
    const Interruption interruption;
    for (const auto& uid : *uids) {
      context.console.attempt({{"study_uid", uid}}, [&] {
        retrieve(workspace, server, uid.trimmed(), interruption.token(), context.console);
      });
    }
  });
}

void addSavedServers(CLI::App& pacs, Context& context) {
  const auto name = std::make_shared<QString>();
  auto* save = pacs.add_subcommand("save", "Remember a server, or change a saved one");
  addText(*save, "NAME", *name, "")->required();
  save->callback([options = std::make_shared<ServerOptions>(*save), name, &context] {
    Workspace workspace(context.settings.workspace);
    SavedServers saved(workspace);
    const auto servers = saved.list();
    const auto known = std::ranges::find(servers, *name, &PacsServer::name);
    const auto server = options->appliedTo(known == servers.end() ? PacsServer{.name = *name} : *known);
    saved.save(server, *name);
    context.console.result(recordOf(server), fmt::format("Saved {} as {}.", server.address(), *name));
  });
  save->remove_option(save->get_option("--server"));

  auto* remove = pacs.add_subcommand("delete", "Forget a saved server");
  addText(*remove, "NAME", *name, "")->required();
  remove->callback([name, &context] {
    Workspace workspace(context.settings.workspace);
    SavedServers(workspace).remove(*name);
    context.console.result({{"name", *name}}, fmt::format("Deleted {}.", *name));
  });

  pacs.add_subcommand("servers", "List the saved servers")->callback([&context] {
    Workspace workspace(context.settings.workspace);
    std::vector<Record> records;
    for (const auto& server : SavedServers(workspace).list()) records.push_back(recordOf(server));
    context.console.table(records, {"name", "host", "port", "called", "calling", "method", "tls"});
    if (records.empty())
      context.console.note("None is saved. Add one with: radask pacs save NAME --host HOST");
  });
}

}  // namespace

void addPacsCommand(CLI::App& app, Context& context) {
  auto& pacs = *app.add_subcommand("pacs", "Find and retrieve studies on a PACS")->require_subcommand(1);
  for (const auto add : {addEcho, addFind, addGet, addSavedServers}) add(pacs, context);
}

}  // namespace radask::cli
