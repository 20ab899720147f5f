#pragma once

#include <QProcess>

#include "app/pacs/pacs_server.h"
#include "tests/support/scratch_folder.h"

namespace radask::test {

/// One that nothing listens on.
int freePort();
bool isListening(int port);
/// Runs one of DCMTK's programs, or openssl, and returns its exit status.
int runTool(const QString& name, const QStringList& arguments);

/// DCMTK's dcmqrscp, which serves RADASK on this computer alone.
///
/// Study 1.1 is Jane Doe's (P1, A17) CT of 2024-03-31: 12 slices and a report. Study 1.2 is Jörg Müller's
/// (P2, B20) MR of 2023-01-05: one slice.
class LocalPacs {
 public:
  /// It sends a C-MOVE's images to `destination`, or else to the port that `server` listens on.
  explicit LocalPacs(const QStringList& options = {}, int destination = 0,
                     const QByteArray& syntax = "1.2.840.10008.1.2.1");
  ~LocalPacs();

  ScratchFolder folder;
  PacsServer server;
  QStringList slices;  // of study 1.1
  QString otherSlice;  // of study 1.2

 private:
  QProcess process_;
};

}  // namespace radask::test
