// No verdict is lost to a crash, a disk or another writer.

#include <csignal>
#include <iostream>
#include <random>

#include <sys/resource.h>

#include <QProcess>
#include <QScopeGuard>

#include "app/paths.h"
#include "app/review/review_store.h"
#include "tests/support/review_folder.h"
#include "tests/support/tiny_model.h"
#include "tests/ui/support/review_room.h"

namespace radask::test {
namespace {

constexpr const char* victimOption = "--review-until-killed";

/// Prints each case's number once the window has moved on from it.
void reviewUntilKilled(const QString& workspace) {
  ScriptedAssistant assistant;
  const ReviewRoom room(assistant, workspace);
  while (room.session().hasCase()) {
    const int position = room.session().position();
    room.key(position % 2 == 0 ? Qt::Key_C : Qt::Key_X);
    if (room.session().position() != position) std::cout << position << '\n' << std::flush;
  }
}

/// Holds no connection to its workspace, so that the window's is the only one.
struct ClosedFolder : ScratchFolder {
  explicit ClosedFolder(int cases) {
    writePng(path("0.png"), noise(0));
    Workspace opened(workspace);
    writeQueue(opened, {path("0.png")}, cases);
  }

  [[nodiscard]] QString outcomeOf(int position) const {
    Workspace opened(workspace);
    return outcomeNames(ReviewStore(opened).read(position + 1).opinionOf(usualReviewer()).outcome);
  }

  QString workspace = path("workspace");
};

/// Returns what mends it.
std::function<void()> fillDisk(const QString& /*workspace*/) {
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit none{0, before.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &none);
  return [before] { setrlimit(RLIMIT_FSIZE, &before); };
}

/// Permissions do not bind root, so the file is marked as one that this SQLite may only read.
std::function<void()> makeReadOnly(const QString& workspace) {
  const auto setWriteVersion = [workspace](char version) {
    QFile file(workspace + "/workspace.sqlite");
    if (!file.open(QFile::ReadWrite) || !file.seek(18) || !file.putChar(version))
      throw std::runtime_error("cannot write");
  };
  const char before = contentsOf(workspace + "/workspace.sqlite").at(18);
  setWriteVersion(3);
  return std::bind_front(setWriteVersion, before);
}

class ReviewSafetyTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void fiftyKillsLoseNoConfirmedVerdict() {
    const ClosedFolder folder(5000);
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): runs must repeat
    QByteArrayList confirmed;
    for (int kill = 0; kill < 50; ++kill) {
      QProcess victim;
      victim.start(QCoreApplication::applicationFilePath(), {victimOption, folder.workspace});
      QVERIFY(victim.waitForReadyRead());
      QThread::usleep(random() % 100'000);
      victim.kill();
      victim.waitForFinished();
      QCOMPARE(victim.exitCode(), SIGKILL);
      confirmed += victim.readAll().trimmed().split('\n');
    }
    qInfo("%lld verdicts were confirmed.", confirmed.size());
    QCOMPARE(QSet(confirmed.begin(), confirmed.end()).size(), confirmed.size());  // none was asked for again
    for (const auto& position : confirmed)
      QCOMPARE(folder.outcomeOf(position.toInt()), position.toInt() % 2 == 0 ? "correct" : "wrong");
    Workspace workspace(folder.workspace);
    auto check = workspace.database().run("PRAGMA integrity_check");
    QVERIFY(check.next() && check.value(0) == "ok");
  }

  void aFailedWriteShowsAndDoesNotAdvance_data() {
    QTest::addColumn<bool>("isFull");
    QTest::newRow("full disk") << true;
    QTest::newRow("read-only") << false;
  }

  void aFailedWriteShowsAndDoesNotAdvance() {
    QFETCH(bool, isFull);
    const ClosedFolder folder(3);
    ScriptedAssistant assistant;
    const ReviewRoom room(assistant, folder.workspace);
    room.key(Qt::Key_C);
    room.key(Qt::Key_1);
    QThreadPool::globalInstance()->waitForDone();
    {
      const auto mend = qScopeGuard((isFull ? fillDisk : makeReadOnly)(folder.workspace));
      room.key(Qt::Key_X);
    }
    QVERIFY(room.says("The verdict was not saved") && room.says("Question 1?"));
    QCOMPARE(folder.outcomeOf(1), "open");

    room.key(Qt::Key_X);
    QVERIFY(!room.says("not saved") && room.says("Question 2?"));
    Workspace workspace(folder.workspace);
    QCOMPARE(ReviewStore(workspace).read(2).history.at(0).opinion.cause, "missed finding");
  }

  void theWindowAndTwoCommandsWriteAtOnce() {
    constexpr int rows = 400;
    const ClosedFolder folder(5000);
    writeTinyModel(toPath(folder.path("tiny")));
    QByteArray table = "image,question,verdict\n";
    for (int row = 0; row < rows; ++row) table += "0.png,Imported " + QByteArray::number(row) + ",wrong\n";
    const auto path = folder.write("table.csv", table);
    ScriptedAssistant assistant;
    const ReviewRoom room(assistant, folder.workspace);
    const std::array commands{QStringList{"review", "import", path},
                              QStringList{"ask", "--batch", path, "--model", folder.path("tiny")}};
    std::array<QProcess, 2> writers;
    for (int each = 0; each < 2; ++each) {
      writers[each].setStandardOutputFile(QProcess::nullDevice());
      writers[each].start(RADASK_PROGRAM,
                          QStringList{"--workspace", folder.workspace, "--threads", "1"} + commands[each]);
    }
    int judged = 0;
    while (std::ranges::count(writers, QProcess::NotRunning, &QProcess::state) < 2) {
      room.key(Qt::Key_C);
      QCOMPARE(room.session().position(), ++judged);
    }
    for (auto& writer : writers) QVERIFY2(writer.exitCode() == 0, writer.readAllStandardError());
    Workspace workspace(folder.workspace);
    QCOMPARE(exportVerdicts(workspace, folder.path("all.jsonl")), rows + judged);
  }
};

}  // namespace
}  // namespace radask::test

int main(int argc, char** argv) {
  using namespace radask;
  const ui::Application application(argv);
  if (argc == 3 && std::string_view(argv[1]) == test::victimOption) {
    test::reviewUntilKilled(argv[2]);
    return 0;
  }
  test::ReviewSafetyTest test;
  return QTest::qExec(&test, argc, argv);
}

#include "review_safety_test.moc"
