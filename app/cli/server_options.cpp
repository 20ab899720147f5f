#include "app/cli/server_options.h"

#include "app/cli/text_option.h"
#include "app/workspace/workspace.h"

namespace radask::cli {

ServerOptions::ServerOptions(CLI::App& command) {
  const auto add = [&]<typename Value>(const char* name, const char* help, auto change) {
    return command.add_option_function<Value>(
        name, [this, change](const Value& value) { changes_.emplace_back(std::bind_front(change, value)); },
        help);
  };
  const auto text = [&](const char* name, const char* help, auto change) {
    return add.operator()<std::string>(name, help, [change](const std::string& value, PacsServer& server) {
      change(server, QString::fromStdString(value).trimmed());
    });
  };
  const auto field = [&](const char* name, const char* help, QString PacsServer::* member) {
    return text(name, help, [member](PacsServer& server, const QString& value) { server.*member = value; });
  };
  const auto number = [&](const char* name, const char* help, int PacsServer::* member) {
    add.operator()<int>(name, help, [member](int value, PacsServer& server) { server.*member = value; });
  };
  const auto tlsFile = [&](const char* name, const char* help, QString TlsSettings::* member) {
    text(name, help, [member](PacsServer& server, const QString& path) {
      server.tls.*member = path;
      server.tls.enabled = true;
    })->type_name("FILE");
  };

  const auto& methods = retrieveMethodNames.names;
  addText(command, "--server", savedName_, "A saved server; not needed if there is one only")
      ->type_name("NAME");
  field("--host", "Name or IPv4 address", &PacsServer::host);
  number("--port", "104 by default", &PacsServer::port);
  field("--called", "The server's AE title; ANY-SCP by default", &PacsServer::calledTitle)->type_name("AE");
  field("--calling", "radask's AE title; RADASK by default", &PacsServer::callingTitle)->type_name("AE");
  number("--timeout", "Seconds of silence to bear; 30 by default", &PacsServer::timeoutSeconds);
  text("--method", "auto takes C-GET if the server offers it, else C-MOVE",
       [](PacsServer& server, const QString& name) {
         server.method = retrieveMethodNames.parse(name).value();
       })
      ->check(CLI::IsMember(std::vector<std::string>(methods.begin(), methods.end()), CLI::ignore_case));
  number("--listen-port", "Where C-MOVE sends the images; 11112 by default", &PacsServer::listenPort);
  field("--sender", "The host that C-MOVE sends from, if another", &PacsServer::sender);
  tlsFile("--tls-trust", "The server's certificate or its authority's (PEM)", &TlsSettings::trusted);
  tlsFile("--tls-cert", "radask's own certificate (PEM)", &TlsSettings::certificate);
  tlsFile("--tls-key", "Its key (PEM)", &TlsSettings::key);
  command.add_flag_function(
      "--tls,!--no-tls",
      [this](std::int64_t count) {
        changes_.emplace_back([count](PacsServer& server) { server.tls.enabled = count > 0; });
      },
      "Encrypt; each --tls-... option implies it");
}

PacsServer ServerOptions::chosen(const QString& workspaceFolder) const {
  if (auto given = appliedTo({}); savedName_.isEmpty() && !given.host.isEmpty()) return given;
  Workspace workspace(workspaceFolder);
  const SavedServers saved(workspace);
  if (!savedName_.isEmpty()) return appliedTo(saved.find(savedName_));
  const auto servers = saved.list();
  if (servers.size() != 1) throw CLI::RequiredError("--host or --server");
  return appliedTo(servers.front());
}

PacsServer ServerOptions::appliedTo(PacsServer server) const {
  for (const auto& change : changes_) change(server);
  return server;
}

}  // namespace radask::cli
