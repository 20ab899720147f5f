#include "app/pacs/pacs_server.h"

#include <nlohmann/json.hpp>

#include <QRegularExpression>

#include "app/json.h"
#include "app/worded.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"

namespace radask {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TlsSettings, enabled, trusted, certificate, key)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(PacsServer, name, host, port, calledTitle, callingTitle,
                                                timeoutSeconds, method, listenPort, sender, tls)

namespace {

constexpr auto serversSetting = "PACS servers";

void store(Workspace& workspace, const std::vector<PacsServer>& servers) {
  workspace.setSetting(serversSetting, QString::fromStdString(nlohmann::json(servers).dump()));
}

void checkHost(std::string_view field, const QString& host) {
  static const QRegularExpression pattern(R"(\A[\w.-]{1,56}\z)");  // DCMTK holds host and port in 63 bytes
  if (pattern.match(host).hasMatch()) return;
  throw Error("{} is \"{}\", but must be a name of up to 56 characters or an IPv4 address, without a port.",
              field, host);
}

void checkTitle(std::string_view field, const QString& title) {
  static const QRegularExpression pattern(R"(\A(?! )[ -\[\]-~]{1,16}(?<! )\z)");
  if (pattern.match(title).hasMatch()) return;
  throw Error("{} is \"{}\", but must be 1 to 16 ASCII characters without a backslash.", field, title);
}

}  // namespace

void PacsServer::check() const {
  checkHost("The host", host);
  if (!sender.isEmpty()) checkHost("The sender", sender);
  requireRange("The port", port, 1, 65535);
  requireRange("The port to listen on", listenPort, 1, 65535);
  requireRange("The time-out in seconds", timeoutSeconds, 1, 3600);
  checkTitle("The server's AE title", calledTitle);
  checkTitle("radask's AE title", callingTitle);
  if (tls.certificate.isEmpty() != tls.key.isEmpty())
    throw Error("A certificate and its key go together. Give both, or neither.");
}

QString PacsServer::address() const { return worded("{} at {}:{}", calledTitle, host, port); }

std::vector<PacsServer> SavedServers::list() const {
  const auto text = workspace_.setting(serversSetting);
  if (text.isEmpty()) return {};
  return nlohmann::json::parse(text.toStdString()).get<std::vector<PacsServer>>();
}

PacsServer SavedServers::find(const QString& name) const {
  const auto servers = list();
  const auto found = std::ranges::find(servers, name, &PacsServer::name);
  if (found == servers.end()) throw Error("There is no saved server \"{}\". See radask pacs servers.", name);
  return *found;
}

void SavedServers::save(PacsServer server, const QString& replaced) {
  if (server.name.trimmed().isEmpty()) throw Error("Give the server a name.");
  server.check();
  for (auto* file : {&server.tls.trusted, &server.tls.certificate, &server.tls.key}) {
    if (!file->isEmpty()) *file = QFileInfo(*file).absoluteFilePath();
  }
  workspace_.database().transaction([&] {
    auto servers = list();
    std::erase_if(servers, [&](const PacsServer& each) { return each.name == replaced; });
    if (std::ranges::contains(servers, server.name, &PacsServer::name))
      throw Error("There already is a server \"{}\". Choose another name.", server.name);
    servers.insert(servers.begin(), server);
    store(workspace_, servers);
  });
}

void SavedServers::remove(const QString& name) {
  workspace_.database().transaction([&] {
    std::ignore = find(name);
    auto servers = list();
    std::erase_if(servers, [&](const PacsServer& each) { return each.name == name; });
    store(workspace_, servers);
  });
}

}  // namespace radask
