#include <nlohmann/json.hpp>

#include <QTcpServer>
#include <QTcpSocket>

#include "app/models/checksum.h"
#include "app/models/model_import.h"
#include "app/models/model_store.h"
#include "app/models/package.h"
#include "app/paths.h"
#include "app/workspace/workspace.h"
#include "tests/support/refusal_message.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/tiny_model.h"
#include "tests/support/zip_writer.h"

using namespace radask;

/// A hub on the loopback address that gives one response to every request.
class LocalHub {
 public:
  LocalHub() {
    server_.listen(QHostAddress::LocalHost);
    qputenv("HF_ENDPOINT", "http://127.0.0.1:" + QByteArray::number(server_.serverPort()) + '/');
    qputenv("HF_HUB_CACHE", cache.path().toUtf8());
    qunsetenv("HF_HUB_OFFLINE");
    qunsetenv("RADASK_ENCODERS");
    QObject::connect(&server_, &QTcpServer::newConnection, [this] {
      auto* socket = server_.nextPendingConnection();
      QObject::connect(socket, &QTcpSocket::readyRead, [this, socket] {
        requests << socket->readAll().split(' ').value(1);
        if (response.isEmpty()) return;
        socket->write(response);
        socket->disconnectFromHost();
      });
    });
  }

  QByteArray response = "HTTP/1.1 200 OK\r\nContent-Length: 7\r\n\r\nweights";  // empty: it stalls
  QByteArrayList requests;
  test::ScratchFolder cache;
  test::ScratchFolder checksums;

 private:
  QTcpServer server_;
};

class ModelsTest : public QObject {
  Q_OBJECT

  const HubFile file_{"maker/encoder", "1234", "model.safetensors", sha256("weights")};

  static nlohmann::json writeTiny(const Path& folder) {
    test::writeTinyModel(folder);
    return {{"parent", "starter"}};
  }

 private Q_SLOTS:
  void downloadsOnceIntoTheStandardCache() {
    const LocalHub hub;
    const auto path = fetchFromHub(file_, hub.checksums.path(), {});
    QCOMPARE(fromPath(path), hub.cache.path("models--maker--encoder/snapshots/1234/model.safetensors"));
    QCOMPARE(readFile(fetchFromHub(file_, hub.checksums.path(), {})), "weights");
    QCOMPARE(hub.requests, QByteArrayList{"/maker/encoder/resolve/1234/model.safetensors"});
  }

  void aFailedDownloadLeavesNothingAndSaysWhatToDo_data() {
    QTest::addColumn<QByteArray>("response");
    QTest::newRow("refused") << QByteArray("HTTP/1.1 403 Forbidden\r\nContent-Length: 2\r\n\r\nno");
    QTest::newRow("cut short") << QByteArray("HTTP/1.1 200 OK\r\nContent-Length: 7\r\n\r\nwei");
    QTest::newRow("a proxy's page") << QByteArray("HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\nlog in");
    QTest::newRow("stopped") << QByteArray();
  }

  void aFailedDownloadLeavesNothingAndSaysWhatToDo() {
    QFETCH(QByteArray, response);
    LocalHub hub;
    hub.response = response;
    VERIFY_REFUSED(fetchFromHub(file_, hub.checksums.path(), [&](auto&&...) { return !response.isEmpty(); }),
                   "RADASK_ENCODERS");
    QVERIFY(QDir(hub.cache.path("models--maker--encoder/snapshots/1234")).isEmpty());
  }

  void aFolderReplacesTheHub() {
    const LocalHub hub;
    const test::ScratchFolder folder;
    const auto copy = folder.write("encoder/model.safetensors", "weights");
    qputenv("RADASK_ENCODERS", folder.path().toUtf8());
    QCOMPARE(fromPath(fetchFromHub(file_, hub.checksums.path(), {})), copy);
    VERIFY_REFUSED(fetchFromHub({"maker/encoder", "1234", "../../../elsewhere"}, hub.checksums.path(), {}),
                   "not the name");
    QVERIFY(hub.requests.isEmpty());
  }

  void addsListsAndActivates() {
    const test::ScratchFolder folder;
    Workspace workspace(folder.path());
    ModelStore store(workspace);
    store.add("mine", writeTiny);
    QCOMPARE(store.activeName(), "starter");
    store.activate("mine");
    const auto entry = store.list().back();
    QVERIFY(entry.active);
    QCOMPARE(entry.parent, "starter");
    QCOMPARE(store.open({}).name, "mine");
    VERIFY_REFUSED(store.add("mine", writeTiny), "already");
    VERIFY_REFUSED(store.add("../outside", writeTiny), "cannot name");
    VERIFY_REFUSED(store.activate("other"), "no model");
    VERIFY_REFUSED(store.add("half", [](const Path&) -> nlohmann::json { throw Error("disk full"); }),
                   "disk full");
    QCOMPARE(workspace.folder("models").entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
             QStringList("mine"));
  }

  void rollsBackStepByStepAndSkipsWhatIsDeleted() {
    const test::ScratchFolder folder;
    Workspace workspace(folder.path());
    ModelStore store(workspace);
    VERIFY_REFUSED(store.rollBack(), "nothing to roll back");
    for (const auto* name : {"first", "second", "third"}) {
      store.add(name, writeTiny);
      store.activate(name);
    }
    VERIFY_REFUSED(store.remove("third"), "is active");
    VERIFY_REFUSED(store.remove("starter"), "cannot be deleted");
    VERIFY_REFUSED(store.remove(".."), "no model");
    store.remove("second");
    store.add("second", writeTiny);
    store.rollBack();
    QCOMPARE(store.activeName(), "first");
    store.rollBack();
    QCOMPARE(store.activeName(), "starter");
    QCOMPARE(store.previousName(), "");
  }

  void clearsWhatAKilledRunLeftButNotWhatALiveOneWrites() {
    const test::ScratchFolder folder;
    Workspace workspace(folder.path());
    ModelStore store(workspace);
    const auto left = folder.write("models/.new-killed/half", "weights");
    store.add("outer", [&](const Path& staging) {
      auto card = writeTiny(staging);
      store.add("inner", writeTiny);
      return card;
    });
    QVERIFY(!QFile::exists(left));
    QCOMPARE(store.open("outer").hash, store.open("inner").hash);
  }

  void anExportHoldsEveryFileAndNoPrivateName() {
    const test::ScratchFolder folder;
    Workspace mine(folder.path("mine"));
    ModelStore(mine).add("lungs", [](const Path& staging) {
      auto card = writeTiny(staging);
      writeFile(staging / "later.feature", "kept");
      card.update(
          {{"importedFrom", "Meier.ckpt"},
           {"data",
            {{{"name", "SLAKE"}, {"published", true}}, {{"name", "Meier.csv"}}, {{"name", "ROCO"}}}}});
      return card;
    });
    const auto package = folder.path("lungs.radask-model");
    exportModel(mine, "lungs", package);
    exportModel(mine, "lungs", package);
    const auto bytes = test::contentsOf(package);
    QVERIFY(bytes.contains("SLAKE") && !bytes.contains("Meier") && !bytes.contains(folder.path().toUtf8()));
    QVERIFY(!bytes.contains("ROCO"));
    VERIFY_REFUSED(exportModel(mine, "lungs", folder.write("notes.csv", "mine")), "is not an exported model");

    Workspace theirs(folder.path("theirs"));
    QCOMPARE(importModel(theirs, {package}), "lungs");
    QCOMPARE(ModelStore(theirs).open("lungs").hash, ModelStore(mine).open("lungs").hash);
    QCOMPARE(test::contentsOf(folder.path("theirs/models/lungs/later.feature")), "kept");
    VERIFY_REFUSED(importModel(theirs, {package}), "already");
    QCOMPARE(importModel(theirs, {package, "again"}), "again");
  }

  void aBadPackageAddsNothing() {
    const test::ScratchFolder folder;
    Workspace workspace(folder.path("workspace"));
    const auto import = [&](const char* name, QMap<QString, QByteArray> files) {
      files["card.json"] =
          nlohmann::json{{"name", name}, {"files", {{"weights", sha256("right")}}}}.dump().c_str();
      return importModel(workspace, {test::writeZip(folder.path("package"), files)});
    };
    VERIFY_REFUSED(import("new", {{"weights", "wrong"}}), "does not match its checksum");
    VERIFY_REFUSED(import("new", {}), "weights is missing");
    VERIFY_REFUSED(import("new", {{"weights", "right"}, {"extra", ""}}), "does not list");
    VERIFY_REFUSED(import("new", {{"weights", "right"}}), "config.json");
    VERIFY_REFUSED(import("new", {{"up/../../../../outside", ""}}), "a name that no model's file has");
    VERIFY_REFUSED(import("new", {{"weights", QByteArray(20'000'000, 0)}}), "expands to more than");
    VERIFY_REFUSED(import("new", {{"config.json", QByteArray(100, '[')}}), "nested too deeply");
    VERIFY_REFUSED(import("../outside", {{"weights", "right"}}), "cannot name");
    VERIFY_REFUSED(importModel(workspace, {folder.write("text", "words")}),
                   "not a model exported from radask");
    QVERIFY(!QFile::exists(folder.path("outside")));
    QVERIFY(workspace.folder("models").isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot));
  }

  void oneChangedBitIsFound() {
    const test::ScratchFolder folder;
    Workspace workspace(folder.path());
    ModelStore store(workspace);
    store.add("mine", writeTiny);
    const auto weights = store.open("mine").folder.fusionWeights;
    auto bytes = readFile(weights);
    bytes.back() ^= 1;
    writeFile(weights, bytes);
    VERIFY_REFUSED(store.open("mine"), "fusion.safetensors is missing or damaged");
  }
};

QTEST_GUILESS_MAIN(ModelsTest)
#include "models_test.moc"
