#pragma once

#include <functional>
#include <vector>

#include "app/pacs/pacs_server.h"

namespace CLI {
class App;
}

namespace radask::cli {

/// The options that describe a PACS. Those that are given change a saved server, or the defaults.
class ServerOptions {
 public:
  explicit ServerOptions(CLI::App& command);

  /// The server of --server or --host, or else the only saved one.
  [[nodiscard]] PacsServer chosen(const QString& workspaceFolder) const;
  [[nodiscard]] PacsServer appliedTo(PacsServer server) const;

 private:
  QString savedName_;
  std::vector<std::function<void(PacsServer&)>> changes_;
};

}  // namespace radask::cli
