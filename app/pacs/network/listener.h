#pragma once

#include <QTcpServer>

#include "app/pacs/network/association.h"

namespace radask::pacs {

/// The port that a C-MOVE's images come in by. It is open while this object lives, on the address from which
/// `request` reached the server, and to that server alone.
class Listener : private QTcpServer {
 public:
  Listener(const Association& request, std::stop_token stop);

  [[nodiscard]] int socket() const { return static_cast<int>(socketDescriptor()); }
  /// The associations that the server has asked for since the last call. Anybody else is turned away.
  std::vector<std::unique_ptr<Association>> admit();
  /// What to check if nothing came in, such as who was turned away. Empty once the server has come.
  [[nodiscard]] const QString& advice() const { return advice_; }

 private:
  void incomingConnection(qintptr socket) override;

  PacsServer server_;
  std::stop_token stop_;
  QList<QHostAddress> senders_;
  std::vector<std::unique_ptr<Association>> admitted_;
  QString advice_;
};

}  // namespace radask::pacs
