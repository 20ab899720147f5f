#pragma once

#include "app/pacs/inbox.h"
#include "app/pacs/network/listener.h"
#include "app/pacs/retrieval.h"

namespace radask::pacs {

/// One C-GET or C-MOVE. A single thread serves the request and the server's own connections in turn.
class Transfer {
 public:
  /// Connects, and listens if the method needs it.
  Transfer(const PacsServer& server, Inbox& inbox, const std::stop_token& stop);

  [[nodiscard]] RetrieveMethod method() const {
    return listener_ ? RetrieveMethod::Move : RetrieveMethod::Get;
  }
  /// Throws unless the whole study arrives.
  void run(const QString& studyUid, const RetrievalProgress& progress);

 private:
  /// The server's last word on how it goes.
  struct Account {
    DIC_US status = STATUS_Pending;
    int sent = 0;
    int failed = 0;
    int expected = 0;
  };

  [[nodiscard]] const char* service() const;
  void ask(const QString& studyUid);
  void waitForTraffic() const;
  void serveRequest();
  /// Returns whether anything had come.
  bool serveSenders();
  /// Returns whether the association goes on.
  bool serveSender(Association& sender);
  template <typename Response>
  void note(const Response& response);
  void requireAllArrived() const;

  Inbox& inbox_;
  Association request_;
  std::optional<Listener> listener_;
  std::vector<std::unique_ptr<Association>> senders_;
  Account account_;
};

}  // namespace radask::pacs
