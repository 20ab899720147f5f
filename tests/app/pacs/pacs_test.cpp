#include <thread>

#include <opencv2/core.hpp>
#include <rapidcheck.h>

#include <QTcpServer>
#include <QTcpSocket>

#include "app/imaging/image_file.h"
#include "app/pacs/finding.h"
#include "app/pacs/retrieval.h"
#include "app/studies/import/own_copies.h"
#include "app/studies/library.h"
#include "app/workspace/workspace.h"
#include "tests/app/pacs/local_pacs.h"
#include "tests/app/pacs/relay.h"
#include "tests/support/program.h"
#include "tests/support/refusal_message.h"

using namespace radask;
using namespace radask::test;

#define VERIFY_FAILED(retrieval, words)                     \
  do {                                                      \
    const auto failure = (retrieval).failure;               \
    QVERIFY2(failure.contains(words), qPrintable(failure)); \
  } while (false)

namespace {

struct Reader : ScratchFolder {
  Workspace workspace{path("workspace")};

  Retrieval retrieve(const PacsServer& server, const RetrievalProgress& progress = {},
                     const std::stop_token& stop = {}) {
    return retrieveStudy(workspace, server, "1.1", progress, stop);
  }

  /// How many slices the library lists. Throws unless each has its source's pixels, and no other file is
  /// left.
  int wholeSlices(const LocalPacs& pacs) {
    const StudyLibrary library(workspace);
    const auto series = library.series();
    const auto files = series.empty() ? QStringList() : library.files(series.front().id);
    if (studies::OwnCopies(workspace).all().size() != files.size() ||
        !workspace.folder("cache/incoming").isEmpty())
      throw std::runtime_error("stray files");
    for (const auto& path : files) {
      const auto copy = ImageFile::open(path);
      const auto source = ImageFile::open(pacs.slices.at(copy->info().instanceUid.section('.', -1).toInt()));
      if (cv::norm(copy->frame(1).values, source->frame(1).values) != 0)
        throw std::runtime_error("other pixels");
    }
    return static_cast<int>(files.size());
  }
};

/// NAME.pem and NAME.key, signed by `authority` or else by itself.
void makeCertificate(const ScratchFolder& folder, const QString& name, const QString& host,
                     const QString& authority = {}) {
  QStringList arguments{"req",
                        "-x509",
                        "-newkey",
                        "ec",
                        "-pkeyopt",
                        "ec_paramgen_curve:P-256",
                        "-nodes",
                        "-subj",
                        "/CN=" + host,
                        "-keyout",
                        folder.path(name + ".key"),
                        "-out",
                        folder.path(name + ".pem")};
  if (!authority.isEmpty())
    arguments << "-CA" << folder.path(authority + ".pem") << "-CAkey" << folder.path(authority + ".key");
  QCOMPARE(runTool("openssl", arguments), 0);
}

void addMethods() {
  QTest::addColumn<RetrieveMethod>("method");
  QTest::newRow("C-GET") << RetrieveMethod::Get;
  QTest::newRow("C-MOVE") << RetrieveMethod::Move;
}

}  // namespace

class PacsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void findsByEachField() {
    const LocalPacs pacs;
    const auto found = [&](const StudyQuery& query) {
      QStringList uids;
      for (const auto& study : findStudies(pacs.server, query).studies) uids << study.uid;
      return uids.join(' ');
    };
    QCOMPARE(found({}), "1.1 1.2");
    QCOMPARE(found({.patientName = "Do, J"}), "1.1");
    QCOMPARE(found({.patientName = "Mü"}), "1.2");
    QCOMPARE(found({.patientId = " P2 "}), "1.2");
    QCOMPARE(found({.accessionNumber = "A1?"}), "1.1");
    QCOMPARE(found({.modality = "mr"}), "1.2");
    QCOMPARE(found({.dates = "2024-03"}), "1.1");
    QCOMPARE(found({.dates = "..2023"}), "1.2");
    QCOMPARE(found({.patientId = "P3"}), "");
    QCOMPARE(findStudies(pacs.server, {.patientId = "P2"}).studies.at(0).patientName, "Müller^Jörg");
    const auto cut = findStudies(pacs.server, {.limit = 1});
    QVERIFY(cut.hasMore && cut.studies.size() == 1);
    QVERIFY(!findStudies(pacs.server, {.limit = 2}).hasMore);
  }

  void readsDatesAsTheyAreTyped() {
    QCOMPARE(dateRange("2024-02"), "20240201-20240229");
    QCOMPARE(dateRange("2023/1/5 .."), "20230105-");
    QCOMPARE(dateRange("-20240331"), "-20240331");
    for (const auto* unclear :
         {"01/02/2024", "2024-13", "2025..2024", "..", "-", "2020..2021..2022", "202403"})
      VERIFY_REFUSED(dateRange(unclear), "not a date");
    QVERIFY(rc::check([] {
      const auto from = QDate(1950, 1, 1).addDays(*rc::gen::inRange(0, 30'000));
      const auto until = from.addDays(*rc::gen::inRange(1, 999));
      const auto range = dateRange(from.toString(Qt::ISODate) + ".." + until.toString("yyyy.M.d"));
      RC_ASSERT((range == from.toString("yyyyMMdd") + '-' + until.toString("yyyyMMdd")));
      RC_ASSERT((dateRange(range) == range));
    }));
  }

  void aRetrievedStudyHasItsSourcesPixels_data() { addMethods(); }
  void aRetrievedStudyHasItsSourcesPixels() {
    QFETCH(RetrieveMethod, method);
    LocalPacs pacs;
    pacs.server.method = method;
    Reader reader;
    int told = 0;
    const auto first = reader.retrieve(pacs.server, [&](int arrived, int /*expected*/) { told = arrived; });
    QCOMPARE(first.failure, "");
    QCOMPARE(first.withoutPicture, 1);
    QCOMPARE(told, 13);
    QCOMPARE(reader.wholeSlices(pacs), 12);
    QCOMPARE(reader.retrieve(pacs.server).files, first.files);
    QCOMPARE(reader.wholeSlices(pacs), 12);
    VERIFY_FAILED(retrieveStudy(reader.workspace, pacs.server, "1.7"), "no study with that UID");
    for (const auto* everything : {"", "*", "1.1\\1.2"})
      VERIFY_REFUSED(retrieveStudy(reader.workspace, pacs.server, everything), "not a study's UID");
  }

  void withoutCGetItMovesAndKeepsTheCompression() {
    const QByteArray jpegLs = "1.2.840.10008.1.2.4.80";
    const LocalPacs pacs({"--disable-get", "--propose-jls-lossless"}, 0, jpegLs);
    Reader reader;
    const auto retrieval = reader.retrieve(pacs.server);
    QCOMPARE(retrieval.method, RetrieveMethod::Move);
    QCOMPARE(reader.wholeSlices(pacs), 12);
    QVERIFY(contentsOf(retrieval.files.first()).contains(jpegLs));
  }

  void aRefusalSaysWhatToCheck() {
    const LocalPacs pacs;
    Reader reader;
    auto server = pacs.server;
    server.calledTitle = "OTHER";
    VERIFY_REFUSED(echo(server), "refused the association");
    VERIFY_FAILED(reader.retrieve(server), "refused the association");
    server.port = freePort();
    VERIFY_REFUSED(echo(server), "Check the host and the port");

    server = pacs.server;
    server.method = RetrieveMethod::Move;
    server.listenPort = freePort();
    VERIFY_FAILED(reader.retrieve(server), "Check that it knows RADASK as 127.0.0.1");
    server.listenPort = server.port;
    VERIFY_FAILED(reader.retrieve(server), "Cannot listen on port");
    QCOMPARE(reader.retrieve(pacs.server).failure, "");
  }

  void aSilentServerTimesOut() {
    QTcpServer silent;
    QVERIFY(silent.listen(QHostAddress::LocalHost));
    PacsServer server{.host = "127.0.0.1", .port = silent.serverPort(), .timeoutSeconds = 1};
    VERIFY_REFUSED(echo(server), "timed out");
    server.tls.enabled = true;
    VERIFY_REFUSED(echo(server), "timed out");
  }

  void aFaultMidwayKeepsWhatArrivedWhole_data() {
    QTest::addColumn<RetrieveMethod>("method");
    QTest::addColumn<Relay::Fault>("fault");
    QTest::newRow("C-GET dropped") << RetrieveMethod::Get << Relay::Fault::Drop;
    QTest::newRow("C-GET stalled") << RetrieveMethod::Get << Relay::Fault::Stall;
    QTest::newRow("C-MOVE dropped") << RetrieveMethod::Move << Relay::Fault::Drop;
    QTest::newRow("C-MOVE stalled") << RetrieveMethod::Move << Relay::Fault::Stall;
  }
  void aFaultMidwayKeepsWhatArrivedWhole() {
    QFETCH(RetrieveMethod, method);
    QFETCH(Relay::Fault, fault);
    Relay relay(fault, 58'000);
    LocalPacs pacs({}, relay.port());
    auto& server = pacs.server;
    server.method = method;
    server.timeoutSeconds = fault == Relay::Fault::Stall ? 3 : 30;
    relay.leadTo(method == RetrieveMethod::Get ? std::exchange(server.port, relay.port())
                                               : server.listenPort);

    Reader reader;
    const auto broken = reader.retrieve(server);
    VERIFY_FAILED(broken, fault == Relay::Fault::Drop ? "was dropped" : "timed out");
    const int kept = reader.wholeSlices(pacs);
    QVERIFY(kept > 0 && kept < 12);
    VERIFY_FAILED(broken, QString("are kept: %1.").arg(kept));
    server.timeoutSeconds = 30;
    QCOMPARE(reader.retrieve(server).failure, "");
    QCOMPARE(reader.wholeSlices(pacs), 12);
  }

  void cancellingKeepsWhatArrived_data() { addMethods(); }
  void cancellingKeepsWhatArrived() {
    QFETCH(RetrieveMethod, method);
    LocalPacs pacs;
    pacs.server.method = method;
    Reader reader;
    std::stop_source stop;
    const auto stopAtThree = [&](int arrived, int /*expected*/) {
      QCOMPARE(isListening(pacs.server.listenPort), method == RetrieveMethod::Move);
      if (arrived == 3) stop.request_stop();
    };
    VERIFY_FAILED(reader.retrieve(pacs.server, stopAtThree, stop.get_token()), "Cancelled");
    QCOMPARE(reader.wholeSlices(pacs), 3);
    QVERIFY(!isListening(pacs.server.listenPort));
  }

  void theListenerTakesOnlyWhatWasAskedFor() {
    QTcpServer elsewhere;  // keeps the server busy, and so the listener open
    QVERIFY(elsewhere.listen(QHostAddress::LocalHost));
    LocalPacs pacs({}, elsewhere.serverPort());
    pacs.server.method = RetrieveMethod::Move;
    const int port = pacs.server.listenPort;
    QVERIFY(!isListening(port));
    Reader reader;
    {
      const std::jthread retrieving([&](const std::stop_token& stop) {
        Workspace workspace(reader.workspace.path());
        retrieveStudy(workspace, pacs.server, "1.1", {}, stop);
      });
      QVERIFY(elsewhere.waitForNewConnection(30'000));
      const auto store = [&](const QString& title, const QString& file) {
        return runTool("storescu", {"--call", title, "127.0.0.1", QString::number(port), file});
      };
      QVERIFY(store("RADASK", pacs.otherSlice) != 0);
      QVERIFY(store("OTHER", pacs.slices[0]) != 0);
      QCOMPARE(store("RADASK", pacs.slices[1]), 0);

      const QHostAddress otherLoopback("127.0.0.2");
      QTcpSocket stranger;
      QVERIFY(stranger.bind(otherLoopback));
      stranger.connectToHost(QHostAddress::LocalHost, port);
      QVERIFY(stranger.waitForDisconnected(10'000));
      QTcpServer beside;  // the port is taken on one address only
      QVERIFY(beside.listen(otherLoopback, port));
    }
    QCOMPARE(reader.wholeSlices(pacs), 1);
    QVERIFY(!isListening(port));
  }

  void tlsChecksWhoAnswers() {
    Reader reader;
    makeCertificate(reader, "authority", "authority");
    makeCertificate(reader, "pacs", "localhost", "authority");
    makeCertificate(reader, "radask", "radask");
    LocalPacs pacs({"--enable-tls", reader.path("pacs.key"), reader.path("pacs.pem"), "--add-cert-file",
                    reader.path("radask.pem")});
    auto& server = pacs.server;
    VERIFY_REFUSED(echo(server), "whether it needs TLS");
    server.tls = {true, {}, reader.path("radask.pem"), reader.path("radask.key")};
    VERIFY_REFUSED(echo(server), "certificate verify failed");
    server.tls.trusted = reader.path("authority.pem");
    VERIFY_REFUSED(echo(server), "names another host");
    server.host = "localhost";
    QCOMPARE(reader.retrieve(server).files.size(), 12);

    server.host = "127.0.0.1";
    server.tls.trusted = reader.path("pacs.pem");
    server.method = RetrieveMethod::Move;
    QCOMPARE(reader.retrieve(server).failure, "");
    QCOMPARE(reader.wholeSlices(pacs), 12);
    server.tls.key = reader.path("pacs.key");
    VERIFY_REFUSED(echo(server), "pacs.key");
  }

  void theCommandsUseASavedServer() {
    const LocalPacs pacs;
    const Program radask{pacs.folder.path("workspace")};
    const QStringList address{"--host",   "127.0.0.1", "--port", QString::number(pacs.server.port),
                              "--called", "ARCHIVE"};
    QCOMPARE(radask.attempt({"pacs", "echo"}).status, 2);
    QCOMPARE(radask(QStringList{"pacs", "find", "--patient-id", "P2"} + address).at(0)["study_uid"], "1.2");
    radask(QStringList{"pacs", "save", "main"} + address);
    radask({"pacs", "save", "main", "--method", "move", "--listen-port",
            QString::number(pacs.server.listenPort)});
    QVERIFY(radask.attempt({"pacs", "save", "main", "--called", "SEVENTEEN_LETTERS"})
                .error()
                .contains("1 to 16"));
    const auto got = radask.attempt({"pacs", "get", "--study", "1.7", "1.1"});
    QCOMPARE(got.status, 1);
    QVERIFY(got.lines.at(0).contains("error"));
    QCOMPARE(got.lines.at(1)["method"], "move");
    QCOMPARE(radask({"series"}).at(0)["files"].size(), 12U);
    radask({"pacs", "delete", "main"});
    QVERIFY(radask({"pacs", "servers"}).empty());
  }
};

QTEST_GUILESS_MAIN(PacsTest)
#include "pacs_test.moc"
