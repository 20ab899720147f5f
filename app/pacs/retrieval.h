#pragma once

#include <functional>
#include <stop_token>

#include <QStringList>

#include "app/pacs/pacs_server.h"

namespace radask {

/// What came of asking a PACS for a study.
struct Retrieval {
  QStringList files;                             // the images that arrived whole; they are in the library
  int withoutPicture = 0;                        // other objects, which are not kept
  RetrieveMethod method = RetrieveMethod::Auto;  // that was used
  QString failure;                               // empty if the study is complete
};

/// `expected` is 0 until the server tells.
using RetrievalProgress = std::function<void(int arrived, int expected)>;

/// Copies a study into the workspace. What has arrived stays, even after a failure or a stop.
Retrieval retrieveStudy(Workspace& workspace, const PacsServer& server, const QString& studyUid,
                        const RetrievalProgress& progress = {}, const std::stop_token& stop = {});

}  // namespace radask
