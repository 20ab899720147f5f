#include "app/pacs/inbox.h"

#include <dcmtk/dcmdata/dcostrmf.h>

#include "app/format.h"
#include "app/imaging/file_bytes.h"
#include "app/imaging/image_file.h"
#include "app/imaging/refusal.h"
#include "app/models/checksum.h"
#include "app/paths.h"
#include "app/studies/import/own_copies.h"
#include "app/workspace/workspace.h"

namespace radask::pacs {
namespace {

/// The same for the same object, so that a second try adds only what is missing. It shows no identity, and
/// nothing that a server sends can make it lead elsewhere.
QString nameFor(const ImageInfo& info) {
  const auto hashed = [](const QStringList& parts) {
    return QString::fromStdString(sha256(parts.join("\n").toStdString())).left(24);
  };
  return hashed({info.patientId, info.patientName, info.studyUid}) + '/' +
         hashed({info.seriesUid, info.instanceUid, QString::number(info.instanceNumber.value_or(0))}) +
         ".dcm";
}

}  // namespace

Inbox::Inbox(const Workspace& workspace, QString studyUid)
    : studyUid_(std::move(studyUid)),
      retrieved_(studies::OwnCopies(workspace).retrievedFolder()),
      scratch_(workspace.folder("cache/incoming").filePath("XXXXXX")),
      partial_(scratch_.filePath("object")) {}

void Inbox::take(Association& association, const Message& request) {
  receive(association, request);
  T_DIMSE_C_StoreRSP response{.DataSetType = DIMSE_DATASET_NULL, .DimseStatus = file()};
  association.require(DIMSE_sendStoreResponse(association.handle(), request.context,
                                              &request.command.msg.CStoreRQ, &response, nullptr));
}

void Inbox::receive(Association& association, const Message& request) const {
  const auto cannotWrite = [this] {
    return Error("Cannot write to {}. Free some space in the workspace.", retrieved_.path());
  };
  DcmOutputFileStream* opened = nullptr;
  if (DIMSE_createFilestream(QFile::encodeName(partial_).constData(), &request.command.msg.CStoreRQ,
                             association.handle(), request.context, /*writeMetaheader=*/1, &opened)
          .bad()) {
    throw cannotWrite();
  }
  const std::unique_ptr<DcmOutputFileStream> stream(opened);
  auto context = request.context;
  const auto hurry = [](void* receiving, unsigned long /*bytes*/) {
    static_cast<Association*>(receiving)->transport().hurry();
  };
  association.transport().hurry();
  const auto status =
      DIMSE_receiveDataSetInFile(association.handle(), DIMSE_NONBLOCKING, association.server().timeoutSeconds,
                                 &context, stream.get(), hurry, &association);
  if (status == DIMSE_OUTOFRESOURCES || stream->fclose().bad()) throw cannotWrite();
  association.require(status);
  if (context != request.context) throw association.brokenProtocol();
}

DIC_US Inbox::file() {
  ImageInfo info;
  bool hasPicture = true;
  try {
    info = ImageFile::readHeader(partial_).info;
  } catch (const NotAnImage& other) {
    info = other.info();
    hasPicture = false;
  } catch (const Error& error) {
    return refuse(STATUS_STORE_Error_CannotUnderstand, QString(error.what()).replace(partial_, "an image"));
  }
  if (info.studyUid != studyUid_)
    return refuse(STATUS_STORE_Refused_NotAuthorized, "radask refused an object of another study.");
  if (!hasPicture) {
    ++withoutPicture_;
    return STATUS_Success;
  }
  auto path = retrieved_.filePath(nameFor(info));
  if (images_.contains(path) && !haveSameBytes(path, partial_))  // its UID is blank or reused
    path.insert(path.lastIndexOf('.'), '-' + sha256(partial_).left(24));
  if (!QFile::exists(path) || !haveSameBytes(path, partial_)) {  // else its date stays, and so its index
    retrieved_.mkpath(QFileInfo(path).path());
    std::filesystem::rename(toPath(partial_), toPath(path));
  }
  images_ << path;
  return STATUS_Success;
}

DIC_US Inbox::refuse(DIC_US status, const QString& why) {
  refusal_ = why;
  return status;
}

}  // namespace radask::pacs
