#include "tests/app/pacs/local_pacs.h"

#include <QDeadlineTimer>
#include <QTcpServer>
#include <QTcpSocket>
#include <QThread>

#include "app/worded.h"
#include "tests/support/noise_slice.h"

namespace radask::test {
namespace {

void start(QProcess& process, const QString& tool, const QStringList& arguments) {
  process.setStandardErrorFile(QProcess::nullDevice());
  process.start(RADASK_TOOLS "/" + tool, arguments);
}

}  // namespace

int freePort() {
  QTcpServer probe;
  probe.listen(QHostAddress::LocalHost);
  return probe.serverPort();
}

bool isListening(int port) {
  QTcpSocket socket;
  socket.connectToHost(QHostAddress::LocalHost, port);
  return socket.waitForConnected();
}

int runTool(const QString& name, const QStringList& arguments) {
  QProcess process;
  start(process, name, arguments);
  return process.waitForFinished() ? process.exitCode() : -1;
}

LocalPacs::LocalPacs(const QStringList& options, int destination, const QByteArray& syntax)
    : server{.name = "Archive",
             .host = "127.0.0.1",
             .port = freePort(),
             .calledTitle = "ARCHIVE",
             .listenPort = freePort()} {
  Attributes study{{"StudyDate", "20240331"}, {"AccessionNumber", "A17"}, {"StudyDescription", "Chest"}};
  for (int number = 0; number < 12; ++number) {
    auto slice = noiseSlice(number, study);
    slice.syntax = syntax;
    slices << slice.write(folder.path(worded("{}.dcm", number)));
  }
  study.insert({{"SOPClassUID", "1.2.840.10008.5.1.4.1.1.88.11"},
                {"Modality", "SR"},
                {"PatientID", "P1"},
                {"PatientName", "Doe^Jane"},
                {"StudyInstanceUID", "1.1"},
                {"SeriesInstanceUID", "1.1.9"}});
  const auto report = SyntheticDicom{.attributes = study, .samples = {}}.write(folder.path("report.dcm"));
  otherSlice = noiseSlice(99, {{"SpecificCharacterSet", "ISO_IR 100"},
                               {"PatientName", "M\xFCller^J\xF6rg"},
                               {"PatientID", "P2"},
                               {"StudyInstanceUID", "1.2"},
                               {"SeriesInstanceUID", "1.2.1"},
                               {"Modality", "MR"},
                               {"StudyDate", "20230105"},
                               {"AccessionNumber", "B20"}})
                   .write(folder.path("other.dcm"));
  runTool("dcmqridx", QStringList{folder.path()} + slices + QStringList{report, otherSlice});

  const auto settings = worded(
      "HostTable BEGIN\nradask = (RADASK, 127.0.0.1, {})\nHostTable END\nVendorTable BEGIN\nVendorTable END\n"
      "AETable BEGIN\nARCHIVE {} R (9, 9mb) radask\nAETable END\n",
      destination != 0 ? destination : server.listenPort, folder.path());
  start(process_, "dcmqrscp",
        QStringList{"--single-process", "--disable-host-lookup", "--config",
                    folder.write("pacs.cfg", settings.toUtf8())} +
            options + QStringList{QString::number(server.port)});
  for (const QDeadlineTimer patience(30'000); !isListening(server.port); QThread::msleep(20)) {
    if (patience.hasExpired()) throw std::runtime_error("dcmqrscp did not start");
  }
}

LocalPacs::~LocalPacs() {
  process_.kill();
  process_.waitForFinished();
}

}  // namespace radask::test
