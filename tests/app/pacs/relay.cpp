#include "tests/app/pacs/relay.h"

#include <QTcpServer>
#include <QTcpSocket>

namespace radask::test {

Relay::Relay(Fault fault, qint64 afterBytes) : fault_(fault), afterBytes_(afterBytes) {
  start();
  port_.wait(0);
}

Relay::~Relay() {
  quit();
  wait();
}

void Relay::run() {
  QTcpServer server;
  connect(&server, &QTcpServer::newConnection, &server, [&] {
    auto* caller = server.nextPendingConnection();
    auto* callee = new QTcpSocket(caller);
    callee->connectToHost(QHostAddress::LocalHost, target_);
    const auto left =
        std::make_shared<qint64>(std::exchange(afterBytes_, std::numeric_limits<qint64>::max()));
    for (const auto& [from, to] : {std::pair(caller, callee), std::pair(callee, caller)}) {
      connect(from, &QTcpSocket::disconnected, to, &QTcpSocket::disconnectFromHost);
      connect(from, &QTcpSocket::readyRead, to, [=, this] {
        *left -= to->write(from->readAll().left(*left));
        if (*left == 0 && fault_ == Fault::Drop) to->disconnectFromHost();
      });
    }
  });
  server.listen(QHostAddress::LocalHost);
  port_ = server.serverPort();
  port_.notify_one();
  exec();
}

}  // namespace radask::test
