#include "app/pacs/network/association.h"

#include <mutex>

#include <QDeadlineTimer>
#include <QScopeGuard>

#include "app/format.h"
#include "app/imaging/dicom/toolkit.h"
#include "app/pacs/network/tls.h"

namespace radask::pacs {
namespace {

/// DCMTK stacks its causes in lines, the deepest last, each after a code.
QString causeOf(const OFCondition& status) {
  const auto lines = QString(status.text()).trimmed().split('\n');
  const auto cause = lines.size() == 1 ? lines.last() : lines.last().section(' ', 1);
  return cause.section("TCP Initialization Error: ", -1);
}

const char* reasonOfRejection(T_ASC_Parameters* parameters) {
  T_ASC_RejectParameters rejection{ASC_RESULT_REJECTEDPERMANENT, ASC_SOURCE_SERVICEUSER,
                                   ASC_REASON_SU_NOREASON};
  ASC_getRejectParameters(parameters, &rejection);
  if (rejection.reason == ASC_REASON_SU_CALLEDAETITLENOTRECOGNIZED)
    return "it does not know one of the AE titles";
  if (rejection.reason == ASC_REASON_SU_CALLINGAETITLENOTRECOGNIZED) return "it does not know radask";
  return rejection.result == ASC_RESULT_REJECTEDTRANSIENT ? "it is busy" : "it gave no reason";
}

}  // namespace

Association::Association(const PacsServer& server, T_ASC_NetworkRole role, const std::stop_token& stop)
    : server_(server), stop_(stop), transport_(server, role, stop) {
  server.check();
  dicom::configureToolkit();
  dcmDisableGethostbyaddr.set(OFTrue);
}

Association::Association(const PacsServer& server, const std::vector<Context>& contexts,
                         const std::stop_token& stop)
    : Association(server, NET_REQUESTOR, stop) {
  openNetwork(NET_REQUESTOR);
  T_ASC_Parameters* parameters = nullptr;
  require(ASC_createAssociationParameters(&parameters, ASC_MAXIMUMPDUSIZE, server.timeoutSeconds));
  ASC_setAPTitles(parameters, qPrintable(server.callingTitle), qPrintable(server.calledTitle), nullptr);
  ASC_setPresentationAddresses(parameters, "radask", fmt::format("{}:{}", server.host, server.port).c_str());
  ASC_setTransportLayerType(parameters, server.tls.enabled);
  for (int id = 1; auto [sopClass, syntaxes, role] : contexts) {
    ASC_addPresentationContext(parameters, id, sopClass, syntaxes.data(), static_cast<int>(syntaxes.size()),
                               role);
    id += 2;
  }
  const QDeadlineTimer patience(std::chrono::milliseconds(900) * server.timeoutSeconds);
  const auto status = ASC_requestAssociation(network_, parameters, &association_, nullptr, nullptr,
                                             DUL_NOBLOCK, server.timeoutSeconds);
  isOpen_ = status.good();
  if (!isOpen_ && !stop.stop_requested()) throw failureToConnect(status, patience.hasExpired());
  require(status);
  if (server.tls.enabled) requireCertificateOf(server, *association_);
}

Association::Association(const PacsServer& server, int socket, const std::stop_token& stop)
    : Association(server, NET_ACCEPTOR, stop) {
  {
    // DCMTK takes a ready socket only through a global. With one, it opens no port of its own.
    static std::mutex handing;
    const std::scoped_lock lock(handing);
    dcmExternalSocketHandle.set(socket);
    const auto reset = qScopeGuard([] { dcmExternalSocketHandle.set(DCMNET_INVALID_SOCKET); });
    openNetwork(NET_ACCEPTOR);
    require(ASC_receiveAssociation(network_, &association_, ASC_MAXIMUMPDUSIZE, nullptr, nullptr,
                                   server.tls.enabled, DUL_NOBLOCK, server.timeoutSeconds));
  }
  if (QString(association_->params->DULparams.calledAPTitle).trimmed() != server.callingTitle) {
    const T_ASC_RejectParameters rejection{ASC_RESULT_REJECTEDPERMANENT, ASC_SOURCE_SERVICEUSER,
                                           ASC_REASON_SU_CALLEDAETITLENOTRECOGNIZED};
    ASC_rejectAssociation(association_, &rejection);
    throw Error("It asked for another AE title than {}.", server.callingTitle);
  }
  acceptStorage(*association_->params);
  require(ASC_acknowledgeAssociation(association_));
  isOpen_ = true;
}

Association::~Association() {
  transport_.stopReading();  // an abort would wait for the other side to hang up
  if (isOpen_) ASC_abortAssociation(association_);
  ASC_destroyAssociation(&association_);
  ASC_dropNetwork(&network_);
}

void Association::openNetwork(T_ASC_NetworkRole role) {
  require(ASC_initializeNetwork(role, 0, server_.timeoutSeconds, &network_));
  require(ASC_setTransportLayer(network_, &transport_, /*takeoverOwnership=*/0));
}

bool Association::offers(const char* sopClass) const {
  return ASC_findAcceptedPresentationContextID(association_, sopClass) != 0;
}

void Association::request(const char* sopClass, T_DIMSE_Message command, DcmDataset* identifier) {
  if (!offers(sopClass)) {
    throw Error("{} does not offer {} to {}. Ask its administrator to allow it.", server_.address(),
                dcmFindNameOfUID(sopClass, sopClass), server_.callingTitle);
  }
  require(DIMSE_sendMessageUsingMemoryData(association_,
                                           ASC_findAcceptedPresentationContextID(association_, sopClass),
                                           &command, nullptr, identifier, nullptr, nullptr));
}

void Association::cancel(const char* sopClass) const {
  DIMSE_sendCancelRequest(association_, ASC_findAcceptedPresentationContextID(association_, sopClass),
                          messageId);
}

bool Association::hasMessage() const {
  transport_.hurry();
  return ASC_dataWaiting(association_, 0);
}

std::optional<Message> Association::receive() {
  Message message;
  transport_.hurry();
  const auto status = DIMSE_receiveCommand(association_, DIMSE_NONBLOCKING, server_.timeoutSeconds,
                                           &message.context, &message.command, nullptr);
  if (status == DUL_PEERREQUESTEDRELEASE) {
    ASC_acknowledgeRelease(association_);
    isOpen_ = false;
    return {};
  }
  require(status);
  return message;
}

T_DIMSE_Message Association::receive(T_DIMSE_Command kind) {
  const auto message = receive();
  if (!message || message->command.CommandField != kind) throw brokenProtocol();
  return message->command;
}

std::unique_ptr<DcmDataset> Association::receiveDataset() {
  auto dataset = std::make_unique<DcmDataset>();
  auto* target = dataset.get();
  T_ASC_PresentationContextID context = 0;
  require(DIMSE_receiveDataSetInMemory(association_, DIMSE_NONBLOCKING, server_.timeoutSeconds, &context,
                                       &target, nullptr, nullptr));
  return dataset;
}

void Association::release() { isOpen_ = ASC_releaseAssociation(association_).bad(); }

void Association::require(const OFCondition& status) const {
  if (stop_.stop_requested()) throw Error("Cancelled.");
  if (status.good()) return;
  const auto cause = causeOf(status);
  // DCMTK calls the network closed when a read times out in the middle of a packet.
  const bool hasStalled = cause == DUL_NETWORKCLOSED.theText && transport_.isSilent();
  if (status == DIMSE_NODATAAVAILABLE || cause == DUL_READTIMEOUT.theText || hasStalled) throw timeout();
  throw Error("The connection with {} was dropped ({}). Check the network and try again.", server_.address(),
              cause);
}

Error Association::timeout() const {
  return Error("{} timed out: it was silent for {} s. Try again, or allow it more time.", server_.address(),
               server_.timeoutSeconds);
}

Error Association::brokenProtocol() const {
  return Error("{} sent a message that does not belong to the request. Try again.", server_.address());
}

Error Association::failureToConnect(const OFCondition& status, bool tookTooLong) const {
  if (status == DUL_ASSOCIATIONREJECTED) {
    return Error(
        "{} refused the association: {}. Check its AE title, and that it lets {} on this computer in.",
        server_.address(), reasonOfRejection(association_->params), server_.callingTitle);
  }
  if (tookTooLong) return timeout();
  const auto* remedy = transport_.socket() < 0 ? "Check the host and the port."
                       : server_.tls.enabled   ? "Check that it uses TLS on this port, and the certificates."
                                               : "Check the port, and whether it needs TLS.";
  return Error("Cannot connect to {}: {}. {}", server_.address(), causeOf(status), remedy);
}

}  // namespace radask::pacs
