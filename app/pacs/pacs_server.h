#pragma once

#include <vector>

#include <QString>

#include "app/enum_names.h"

namespace radask {

class Workspace;

enum class RetrieveMethod {
  Auto,  // C-GET if the server offers it, else C-MOVE
  Get,   // the images come back over radask's own connection
  Move   // the server connects to radask
};

inline constexpr EnumNames<RetrieveMethod, 3> retrieveMethodNames{{"auto", "get", "move"}};

struct TlsSettings {
  bool enabled = false;
  // PEM files.
  QString trusted;      // the server's own certificate or its authority's; empty: the public authorities
  QString certificate;  // radask's own, if the server asks for one or sends by C-MOVE
  QString key;
};

/// How to reach a PACS.
struct PacsServer {
  QString name;  // empty unless it is saved
  QString host;
  int port = 104;
  QString calledTitle = "ANY-SCP";
  QString callingTitle = "RADASK";
  int timeoutSeconds = 30;  // of silence
  RetrieveMethod method = RetrieveMethod::Auto;
  int listenPort = 11112;  // for C-MOVE
  QString sender;          // for C-MOVE: the host that the images come from, if it is not `host`
  TlsSettings tls;

  /// Throws, naming the field and its range.
  void check() const;
  /// Such as "ARCHIVE at pacs.example.org:104".
  [[nodiscard]] QString address() const;
};

/// The servers that a workspace remembers.
class SavedServers {
 public:
  explicit SavedServers(Workspace& workspace) : workspace_(workspace) {}

  /// The one saved last comes first.
  [[nodiscard]] std::vector<PacsServer> list() const;
  [[nodiscard]] PacsServer find(const QString& name) const;
  /// Takes the place of the server called `replaced`, if there is one. Throws if another has its name.
  void save(PacsServer server, const QString& replaced = {});
  void remove(const QString& name);

 private:
  Workspace& workspace_;
};

}  // namespace radask
