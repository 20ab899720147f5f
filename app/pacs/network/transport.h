#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include <dcmtk/dcmnet/assoc.h>
#include <dcmtk/dcmnet/dcmlayer.h>

#include "app/pacs/pacs_server.h"

namespace radask::pacs {

/// The socket under one association, with or without TLS. DCMTK's calls block; here no wait outlasts the
/// server's time-out, and a stop request ends it at once.
class Transport : public DcmTransportLayer {
 public:
  Transport(const PacsServer& server, T_ASC_NetworkRole role, std::stop_token stop);
  ~Transport() override;

  DcmTransportConnection* createConnection(DcmNativeSocketType socket, OFBool secure) override;

  /// -1 until it is connected.
  [[nodiscard]] int socket() const { return socket_; }
  /// Whether the other side is still connected, and has sent nothing that is unread.
  [[nodiscard]] bool isSilent() const;
  /// From now on, reading never waits.
  void stopReading() const;
  /// Acknowledges what has arrived. Many servers hold the rest of a message back until then, and Linux would
  /// wait 40 ms each time.
  void hurry() const;

 private:
  std::unique_ptr<DcmTransportLayer> layer_;
  int timeoutSeconds_;
  int socket_ = -1;  // a duplicate, since DCMTK closes its own at any time
  std::stop_token stop_;
  std::optional<std::stop_callback<std::function<void()>>> onStop_;
};

}  // namespace radask::pacs
