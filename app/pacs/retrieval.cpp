#include "app/pacs/retrieval.h"

#include <QRegularExpression>

#include "app/pacs/transfer.h"
#include "app/studies/importing.h"
#include "app/worded.h"

namespace radask {
namespace {

/// To a server, a blank or a wildcard would mean every study.
void requireOneUid(const QString& uid) {
  static const QRegularExpression pattern(R"(\A[\w.-]{1,64}\z)");
  if (!pattern.match(uid).hasMatch())
    throw Error("That is not a study's UID, which is made of up to 64 digits and dots.");
}

}  // namespace

Retrieval retrieveStudy(Workspace& workspace, const PacsServer& server, const QString& studyUid,
                        const RetrievalProgress& progress, const std::stop_token& stop) {
  requireOneUid(studyUid);
  pacs::Inbox inbox(workspace, studyUid);
  Retrieval retrieval{.method = server.method};
  try {
    pacs::Transfer transfer(server, inbox, stop);
    retrieval.method = transfer.method();
    transfer.run(studyUid, progress);
  } catch (const std::exception& error) {
    retrieval.failure = error.what();
  }
  retrieval.withoutPicture = inbox.withoutPicture();
  importPaths(workspace, inbox.images(), ImportMode::Add, [&](const ImportBatch& batch) {
    for (const auto& result : batch.results) {
      if (result.status != ImportStatus::Skipped) {
        retrieval.files << result.indexedPath;
      } else if (retrieval.failure.isEmpty()) {
        retrieval.failure = result.reason;
      }
    }
    return true;
  });
  if (!retrieval.failure.isEmpty() && !retrieval.files.isEmpty())
    retrieval.failure += worded(" Images that arrived whole and are kept: {}.", retrieval.files.size());
  return retrieval;
}

}  // namespace radask
