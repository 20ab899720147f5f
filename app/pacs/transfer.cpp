#include "app/pacs/transfer.h"

#include <dcmtk/dcmdata/dcdeftag.h>
#include <poll.h>

#include <QElapsedTimer>
#include <QScopeGuard>

#include "app/format.h"

namespace radask::pacs {
namespace {

constexpr auto getService = UID_GETStudyRootQueryRetrieveInformationModel;
constexpr auto moveService = UID_MOVEStudyRootQueryRetrieveInformationModel;

std::vector<Context> contextsFor(RetrieveMethod method) {
  if (method == RetrieveMethod::Move) return {requestContext(moveService)};
  auto contexts = storageContexts();
  contexts.insert(contexts.begin(), {requestContext(getService), requestContext(moveService)});
  return contexts;
}

}  // namespace

Transfer::Transfer(const PacsServer& server, Inbox& inbox, const std::stop_token& stop)
    : inbox_(inbox), request_(server, contextsFor(server.method), stop) {
  if (server.method != RetrieveMethod::Get && !request_.offers(getService) && request_.offers(moveService))
    listener_.emplace(request_, stop);
}

const char* Transfer::service() const {
  return listener_ || request_.server().method == RetrieveMethod::Move ? moveService : getService;
}

void Transfer::run(const QString& studyUid, const RetrievalProgress& progress) {
  ask(studyUid);
  auto cancel = qScopeGuard([this] { request_.cancel(service()); });
  QElapsedTimer silence;
  for (silence.start(); DICOM_PENDING_STATUS(account_.status);) {
    request_.require(EC_Normal);
    const bool requestSpoke = request_.hasMessage();
    if (requestSpoke) serveRequest();
    if (serveSenders() || requestSpoke) {
      if (progress) progress(inbox_.arrived(), account_.expected);
      silence.start();
    } else if (silence.durationElapsed() > std::chrono::seconds(request_.server().timeoutSeconds)) {
      if (!listener_ || listener_->advice().isEmpty()) throw request_.timeout();
      throw Error("{} {}", request_.timeout().what(), listener_->advice());
    } else {
      waitForTraffic();
    }
  }
  cancel.dismiss();
  // Some servers give their last word before they take leave of their own connection.
  for (silence.start(); !senders_.empty() && !silence.hasExpired(1000);) {
    if (!serveSenders()) waitForTraffic();
  }
  request_.release();
  requireAllArrived();
}

void Transfer::ask(const QString& studyUid) {
  DcmDataset identifier;
  identifier.putAndInsertString(DCM_QueryRetrieveLevel, "STUDY");
  identifier.putAndInsertString(DCM_StudyInstanceUID, qPrintable(studyUid));
  if (!listener_) {
    return request_.request(service(), {DIMSE_C_GET_RQ, {.CGetRQ = requestFor<T_DIMSE_C_GetRQ>(getService)}},
                            &identifier);
  }
  auto move = requestFor<T_DIMSE_C_MoveRQ>(moveService);
  qstrncpy(move.MoveDestination, qPrintable(request_.server().callingTitle), sizeof move.MoveDestination);
  request_.request(moveService, {DIMSE_C_MOVE_RQ, {.CMoveRQ = move}}, &identifier);
}

void Transfer::waitForTraffic() const {
  std::vector<pollfd> sockets{{request_.transport().socket(), POLLIN}};
  if (listener_) sockets.push_back({listener_->socket(), POLLIN});
  for (const auto& sender : senders_) sockets.push_back({sender->transport().socket(), POLLIN});
  poll(sockets.data(), sockets.size(), 100);
}

bool Transfer::serveSenders() {
  if (listener_) std::ranges::move(listener_->admit(), std::back_inserter(senders_));
  bool anyCame = false;
  for (auto& sender : senders_) {
    if (!sender->hasMessage()) continue;
    anyCame = true;
    if (!serveSender(*sender)) sender.reset();
  }
  std::erase(senders_, nullptr);
  return anyCame;
}

void Transfer::serveRequest() {
  const auto message = request_.receive();
  switch (message ? message->command.CommandField : DIMSE_NOTHING) {
    case DIMSE_C_STORE_RQ:
      return inbox_.take(request_, *message);
    case DIMSE_C_GET_RSP:
      return note(message->command.msg.CGetRSP);
    case DIMSE_C_MOVE_RSP:
      return note(message->command.msg.CMoveRSP);
    default:
      throw request_.brokenProtocol();
  }
}

bool Transfer::serveSender(Association& sender) {
  std::optional<Message> message;
  try {
    message = sender.receive();
  } catch (const Error&) {
    return false;  // nothing was under way, and the server's account tells whether more was due
  }
  if (!message) return false;
  if (message->command.CommandField == DIMSE_C_STORE_RQ) {
    inbox_.take(sender, *message);
    return true;
  }
  return message->command.CommandField == DIMSE_C_ECHO_RQ &&
         DIMSE_sendEchoResponse(sender.handle(), message->context, &message->command.msg.CEchoRQ,
                                STATUS_Success, nullptr)
             .good();
}

template <typename Response>
void Transfer::note(const Response& response) {
  if (response.DataSetType != DIMSE_DATASET_NULL) request_.receiveDataset();  // the UIDs that failed
  account_.status = response.DimseStatus;
  account_.sent = response.NumberOfCompletedSubOperations + response.NumberOfWarningSubOperations;
  account_.failed = response.NumberOfFailedSubOperations;
  account_.expected =
      std::max(account_.expected, account_.sent + account_.failed + response.NumberOfRemainingSubOperations);
}

void Transfer::requireAllArrived() const {
  const auto [status, sent, failed, expected] = account_;
  const auto server = request_.server().address();
  const bool isContent = failed == 0 && (status == STATUS_Success || DICOM_WARNING_STATUS(status));
  if (isContent && inbox_.arrived() > 0 && inbox_.arrived() >= expected) return;
  if (isContent && expected == 0 && inbox_.refusal().isEmpty())
    throw Error("{} has no study with that UID. Search for it again.", server);

  QString advice = inbox_.refusal();
  if (advice.isEmpty() && listener_) advice = listener_->advice();
  if (advice.isEmpty())
    advice = listener_ ? "Its log may tell why." : "Try C-MOVE, which takes every kind of object.";
  if (status == STATUS_MOVE_Refused_MoveDestinationUnknown)
    throw Error("{} does not know where to send the images. {}", server, advice);
  if (expected > inbox_.arrived())
    throw Error("{} did not deliver {} of {} objects. {}", server, expected - inbox_.arrived(), expected,
                advice);
  throw Error("{} could not send the study (status {:04X}). Check the UID. {}", server, status, advice);
}

}  // namespace radask::pacs
