#include "app/pacs/network/listener.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <QHostInfo>
#include <QNetworkProxy>

#include "app/worded.h"

namespace radask::pacs {
namespace {

/// `ask` is getsockname or getpeername.
QHostAddress addressOf(int socket, int (*ask)(int, sockaddr*, socklen_t*)) {
  sockaddr_storage storage{};
  auto* address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t length = sizeof storage;
  ask(socket, address, &length);
  return QHostAddress(address);
}

}  // namespace

Listener::Listener(const Association& request, std::stop_token stop)
    : server_(request.server()),
      stop_(std::move(stop)),
      senders_{addressOf(request.transport().socket(), getpeername)} {
  if (server_.tls.enabled && server_.tls.certificate.isEmpty())
    throw Error("To take images by C-MOVE over TLS, radask needs a certificate and key of its own.");
  if (!server_.sender.isEmpty()) senders_ << QHostInfo::fromName(server_.sender).addresses();
  const auto here = addressOf(request.transport().socket(), getsockname);
  setProxy(QNetworkProxy::NoProxy);
  if (!listen(here, server_.listenPort)) {
    throw Error("Cannot listen on port {}: {}. Free it, or agree on another with the server's administrator.",
                server_.listenPort, errorString());
  }
  advice_ = worded("Check that it knows {} as {}:{}, and that no firewall is in between.",
                   server_.callingTitle, here.toString(), server_.listenPort);
}

std::vector<std::unique_ptr<Association>> Listener::admit() {
  waitForNewConnection(0);
  return std::exchange(admitted_, {});
}

void Listener::incomingConnection(qintptr socket) {
  const int descriptor = static_cast<int>(socket);
  const auto peer = addressOf(descriptor, getpeername);
  if (!senders_.contains(peer)) {
    ::close(descriptor);
    advice_ = worded(
        "A connection from {} was turned away. If the server sends from there, name that as its sender.",
        peer.toString());
    return;
  }
  fcntl(descriptor, F_SETFL, 0);  // Qt has made it non-blocking
  try {
    admitted_.push_back(std::make_unique<Association>(server_, descriptor, stop_));
    advice_.clear();
  } catch (const Error& error) {
    advice_ = worded("A connection from {} was turned away. {}", peer.toString(), error.what());
  }
}

}  // namespace radask::pacs
