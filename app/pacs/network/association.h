#pragma once

#include <dcmtk/dcmnet/dimse.h>

#include "app/pacs/network/contexts.h"
#include "app/pacs/network/transport.h"
#include "inference/error.h"

namespace radask::pacs {

struct Message {
  T_DIMSE_Message command{};  // NOLINT(bugprone-invalid-enum-default-initialization): DCMTK fills it
  T_ASC_PresentationContextID context = 0;
};

/// A conversation with a PACS. Each failure throws an Error that names the server, the cause and a remedy.
class Association {
 public:
  /// Connects to the server.
  Association(const PacsServer& server, const std::vector<Context>& contexts, const std::stop_token& stop);
  /// Takes over a connection that the server has made in order to send images.
  Association(const PacsServer& server, int socket, const std::stop_token& stop);
  /// Aborts, unless it was released.
  ~Association();

  [[nodiscard]] bool offers(const char* sopClass) const;
  /// Throws if the server does not offer `sopClass`.
  void request(const char* sopClass, T_DIMSE_Message command, DcmDataset* identifier = nullptr);
  /// Asks the server to end the request, without waiting for it to do so.
  void cancel(const char* sopClass) const;
  [[nodiscard]] bool hasMessage() const;
  /// None if the server has ended the association in good order.
  std::optional<Message> receive();
  /// Throws unless the next message is of that kind.
  T_DIMSE_Message receive(T_DIMSE_Command kind);
  /// What follows a message that has a data set.
  std::unique_ptr<DcmDataset> receiveDataset();
  void release();

  /// Throws if one of DCMTK's calls on `handle` has failed, or a stop has been requested.
  void require(const OFCondition& status) const;
  [[nodiscard]] Error timeout() const;
  [[nodiscard]] Error brokenProtocol() const;

  [[nodiscard]] T_ASC_Association* handle() const { return association_; }
  [[nodiscard]] const Transport& transport() const { return transport_; }
  [[nodiscard]] const PacsServer& server() const { return server_; }

  /// There is one request at a time, so one number serves.
  static constexpr DIC_US messageId = 1;

 private:
  Association(const PacsServer& server, T_ASC_NetworkRole role, const std::stop_token& stop);
  void openNetwork(T_ASC_NetworkRole role);
  [[nodiscard]] Error failureToConnect(const OFCondition& status, bool tookTooLong) const;

  PacsServer server_;
  std::stop_token stop_;
  Transport transport_;
  T_ASC_Network* network_ = nullptr;
  T_ASC_Association* association_ = nullptr;
  bool isOpen_ = false;
};

/// A request of the kind that C-FIND, C-GET and C-MOVE share, with an identifier to follow.
template <typename Request>
Request requestFor(const char* sopClass) {
  Request request{.MessageID = Association::messageId,
                  .Priority = DIMSE_PRIORITY_MEDIUM,
                  .DataSetType = DIMSE_DATASET_PRESENT};
  qstrncpy(request.AffectedSOPClassUID, sopClass, sizeof request.AffectedSOPClassUID);
  return request;
}

}  // namespace radask::pacs
