#pragma once

#include <atomic>

#include <QThread>

namespace radask::test {

/// A bad network between two ports of this computer.
class Relay : private QThread {
 public:
  enum class Fault { Drop, Stall };

  /// The first connection has the fault after so many bytes. Later ones are sound.
  Relay(Fault fault, qint64 afterBytes);
  ~Relay() override;

  [[nodiscard]] int port() const { return port_; }
  void leadTo(int port) { target_ = port; }

 private:
  void run() override;

  Fault fault_;
  qint64 afterBytes_;
  std::atomic_int port_ = 0;
  std::atomic_int target_ = 0;
};

}  // namespace radask::test
