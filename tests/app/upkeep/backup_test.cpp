#include "app/upkeep/backup/backup.h"

#include <thread>

#include <QScopeGuard>
#include <QThread>

#include "app/asking/answer_log.h"
#include "app/jobs/job_store.h"
#include "app/upkeep/backup/restore.h"
#include "app/upkeep/upkeep_lock.h"
#include "app/workspace/workspace.h"
#include "tests/app/upkeep/clinic.h"
#include "tests/support/refusal_message.h"
#include "tests/support/review_folder.h"
#include "tests/support/tiny_search_model.h"

using namespace radask;
using namespace radask::test;

namespace {

QStringList entriesOf(const QString& folder) {
  return QDir(folder).entryList(QDir::AllEntries | QDir::NoDotAndDotDot | QDir::Hidden);
}

/// A workspace whose setting "mark" is "saved", and its backup.
struct Saved : ScratchFolder {
  Saved() {
    Workspace opened(workspace);
    opened.setSetting("mark", "saved");
    write("workspace/added later/ä \\ %41.key", QByteArray(5000, 'k'));
    backUp(opened, backup);
    opened.setSetting("mark", "newer");
  }

  QString workspace = path("workspace");
  QString backup = path("backup.zip");
};

}  // namespace

class BackupTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aBackupTakenWhileOthersWriteRestoresWhole() {
    const Clinic clinic;
    const auto training =
        clinic.training("slow", clinic.tiny, clinic.slice("1.dcm", 1, "P1"), clinic.slice("2.dcm", 2, "P2"));
    Workspace workspace(clinic.radask.workspace);
    JobStore jobs(workspace);
    QProcess worker;  // not detached: on a busy machine that one would hardly run
    worker.start(RADASK_PROGRAM, training + QStringList{"--epochs", "10000", "--threads", "1", "--workspace",
                                                        workspace.path()});
    const auto stopWorker = qScopeGuard([&] {
      worker.kill();
      worker.waitForFinished();
    });
    QTRY_VERIFY_WITH_TIMEOUT(!jobs.list().empty() && jobs.find(1).progress.step > 0, 120'000);
    std::atomic_int asked = 0;
    const std::jthread window([&](const std::stop_token& stop) {
      Workspace own(clinic.radask.workspace);
      for (AnswerLog log(own); !stop.stop_requested(); ++asked) {
        log.record({.askedAt = QDateTime::currentDateTimeUtc(),
                    .picture = {"1.dcm", "f00d"},
                    .question = "Why?",
                    .model = "tiny",
                    .modelHash = "cafe",
                    .precision = "fp32",
                    .pictureHash = log.keep(noise(asked)),
                    .version = "1"});
        QThread::msleep(5);
      }
    });
    QTRY_VERIFY(asked > 0);

    for (int round = 0; round < 5; ++round) {
      const int before = asked;
      const auto file = clinic.path(worded("{}.zip", round));
      backUp(workspace, file);
      const auto place = clinic.path(worded("restored-{}", round));
      Restoration(file, place, IfOccupied::Refuse).putInPlace();
      Workspace restored(place);
      auto check = restored.database().run("PRAGMA integrity_check");
      QVERIFY(check.next() && check.value(0) == "ok");
      check.finish();
      const AnswerLog log(restored);
      const auto answers = log.answers();
      QVERIFY(std::ssize(answers) >= before);
      for (const auto& answer : answers)
        QVERIFY(contentsOf(log.picturePath(answer.pictureHash)) ==
                contentsOf(AnswerLog(workspace).picturePath(answer.pictureHash)));
      QCOMPARE(JobStore(restored).find(1).state, JobState::Interrupted);
    }
    QCOMPARE(jobs.find(1).state, JobState::Running);
  }

  void aWorkspaceWorksInAnotherPlace() {
    const Clinic clinic;
    const auto& radask = clinic.radask;
    const auto first = clinic.slice("1.dcm", 1, "P1");
    radask({"import", writeZip(clinic.path("cd.zip"), {{"1.dcm", contentsOf(first)}})});
    const auto model = fromPath(writeTinySearchModel(toPath(clinic.path("s/"))));
    radask({"index", "--model", model});
    clinic.ask(radask({"series"}).at(0)["files"][0].get<QString>());
    radask(clinic.training("mine", clinic.tiny, first, clinic.slice("2.dcm", 2, "P2")));
    radask({"model", "use", "mine"});
    radask({"backup", clinic.path("backup.zip")});
    QVERIFY(QDir(radask.workspace).removeRecursively());

    const Program moved{clinic.path("new") + radask.workspace};  // which holds the old path
    moved({"restore", clinic.path("backup.zip")});
    const auto file = moved({"series"}).at(0)["files"][0].get<QString>();
    QVERIFY(file.startsWith(moved.workspace + "/unpacked/") && QFile::exists(file));
    QCOMPARE(moved({"history"}).at(0)["image"].get<QString>(), file);
    QCOMPARE(moved({"index", "--model", model}).back()["known"], 1);
    QCOMPARE(moved({"ask", file, "Which organ?"}).at(0)["model"], "mine");
  }

  void aRestoreDestroysNothing() {
    const Saved saved;
    VERIFY_REFUSED(Restoration(saved.backup, saved.workspace, IfOccupied::Refuse),
                   "holds a workspace already");
    VERIFY_REFUSED(Restoration(saved.backup, saved.path(), IfOccupied::SetAside), "other things");
    Restoration restoration(saved.backup, saved.workspace, IfOccupied::SetAside);
    {
      const auto window = lockForWindow(saved.workspace);
      VERIFY_REFUSED(restoration.putInPlace(), "in use");
    }
    const auto aside = restoration.putInPlace();
    QCOMPARE(Workspace(saved.workspace).setting("mark"), "saved");
    QCOMPARE(Workspace(aside).setting("mark"), "newer");
    QCOMPARE(contentsOf(saved.path("workspace/added later/ä \\ %41.key")).size(), 5000);
    for (const auto& path : {saved.backup, saved.workspace})
      QVERIFY(!QFile::permissions(path).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
  }

  void aDamagedWorkspaceCanBeReplaced() {
    const Saved saved;
    saved.write("workspace/workspace.sqlite", "ruined");
    QVERIFY(Program{saved.workspace}({"restore", saved.backup, "--replace"}).at(0)["set_aside"].is_string());
    QCOMPARE(Workspace(saved.workspace).setting("mark"), "saved");
  }

  void aDamagedBackupIsRefused() {
    const Saved saved;
    const auto restore = [&](const QByteArray& bytes) {
      Restoration(saved.write("bad.zip", bytes), saved.workspace, IfOccupied::SetAside).putInPlace();
    };
    const auto zipOf = [&](const QMap<QString, QByteArray>& files) {
      return contentsOf(writeZip(saved.path("bad.zip"), files));
    };
    const auto whole = contentsOf(saved.backup);
    VERIFY_REFUSED(restore(QByteArray(whole).replace("kkkk", "kkkj")), "damaged");
    VERIFY_REFUSED(restore(whole.first(whole.size() / 2)), "damaged");
    VERIFY_REFUSED(restore(whole.first(whole.indexOf("files.json") - 30)), "damaged");
    VERIFY_REFUSED(restore("text"), "not a backup");
    VERIFY_REFUSED(restore(zipOf({{"1.dcm", "x"}})), "not a backup");
    VERIFY_REFUSED(restore(zipOf({{"radask-backup.json", R"({"format": 2})"}})), "newer radask");
    VERIFY_REFUSED(restore(zipOf({{"radask-backup.json", "{}"}, {"workspace/..%2Fout", "x"}})), "damaged");
    QCOMPARE(entriesOf(saved.path()), QStringList({"backup.zip", "bad.zip", "workspace"}));
    QCOMPARE(Workspace(saved.workspace).setting("mark"), "newer");
  }

  void aBackupAppearsWholeOrNotAtAll() {
    const Saved saved;
    Workspace workspace(saved.workspace);
    const auto before = contentsOf(saved.backup);
    VERIFY_REFUSED(backUp(workspace, saved.backup), "exists already");
    VERIFY_REFUSED(backUp(workspace, saved.path("workspace/b.zip")), "inside the workspace");
    const auto cancelMidway = [](const QString& /*task*/, double fraction) {
      if (fraction > 0) throw Error("Cancelled");
    };
    VERIFY_REFUSED(backUp(workspace, saved.backup, IfTaken::Overwrite, cancelMidway), "Cancelled");
    QVERIFY(contentsOf(saved.backup) == before);
    QCOMPARE(entriesOf(saved.path()), QStringList({"backup.zip", "workspace"}));
    QVERIFY(workspace.folder("cache/backup").isEmpty());
  }
};

QTEST_GUILESS_MAIN(BackupTest)
#include "backup_test.moc"
