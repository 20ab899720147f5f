#include "app/pacs/network/transport.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include "app/pacs/network/tls.h"

namespace radask::pacs {
namespace {

void switchOn(int socket, int tcpOption) {
  const int on = 1;
  setsockopt(socket, IPPROTO_TCP, tcpOption, &on, sizeof on);
}

}  // namespace

Transport::Transport(const PacsServer& server, T_ASC_NetworkRole role, std::stop_token stop)
    : layer_(server.tls.enabled ? tlsLayer(server.tls, role) : std::make_unique<DcmTransportLayer>()),
      timeoutSeconds_(server.timeoutSeconds),
      stop_(std::move(stop)) {}

Transport::~Transport() {
  onStop_.reset();
  if (socket_ >= 0) close(socket_);
}

DcmTransportConnection* Transport::createConnection(DcmNativeSocketType socket, OFBool secure) {
  auto* connection = layer_->createConnection(socket, secure);
  fcntl(socket, F_SETFD, FD_CLOEXEC);
  socket_ = fcntl(socket, F_DUPFD_CLOEXEC, 0);
  const timeval timeout{.tv_sec = timeoutSeconds_};
  for (const int direction : {SO_RCVTIMEO, SO_SNDTIMEO})
    setsockopt(socket, SOL_SOCKET, direction, &timeout, sizeof timeout);
  switchOn(socket, TCP_NODELAY);
  onStop_.emplace(stop_, [this] { stopReading(); });
  return connection;
}

bool Transport::isSilent() const {
  char next = 0;
  return recv(socket_, &next, 1, MSG_PEEK | MSG_DONTWAIT) < 0 && errno == EAGAIN;
}

void Transport::stopReading() const { shutdown(socket_, SHUT_RD); }

void Transport::hurry() const {
#ifdef TCP_QUICKACK
  switchOn(socket_, TCP_QUICKACK);
#endif
}

}  // namespace radask::pacs
