#include "app/upkeep/forgetting/forgetting.h"

#include <QDirListing>

#include "app/asking/answer_log.h"
#include "app/asking/picture_files.h"
#include "app/imaging/file_bytes.h"
#include "app/jobs/job_store.h"
#include "app/review/case_making.h"
#include "app/studies/library.h"
#include "app/upkeep/feature_cache.h"
#include "app/upkeep/upkeep_lock.h"
#include "app/workspace/workspace.h"
#include "tests/app/upkeep/clinic.h"
#include "tests/support/refusal_message.h"
#include "tests/support/tiny_search_model.h"

using namespace radask;
using namespace radask::test;

namespace {

/// Those of `secrets` that occur in the name or bytes of any file under `folder`, in any case.
QStringList foundIn(const QString& folder, const QStringList& secrets) {
  using enum QDirListing::IteratorFlag;
  QByteArray all;
  for (const auto& entry : QDirListing(folder, Recursive | IncludeHidden)) {
    all += entry.filePath().toUtf8();
    if (!entry.isFile()) continue;
    QProcess cat;  // closing the database's file in this process would drop SQLite's locks
    cat.start("cat", {entry.filePath()});
    cat.waitForFinished();
    all += cat.readAll();
  }
  all = all.toLower();
  auto found = secrets;
  found.removeIf([&](const QString& secret) { return !all.contains(secret.toLower().toUtf8()); });
  return found;
}

int rowsIn(Workspace& workspace, const QString& table) {
  auto row = workspace.database().run("SELECT count(*) FROM " + table);
  return row.next() ? row.value(0).toInt() : -1;
}

}  // namespace

class ForgettingTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void noByteOfThePatientIsLeft() {
    const Clinic clinic;
    const auto& radask = clinic.radask;
    Workspace workspace(radask.workspace);  // stays open, as a window's does, so that the journal does too
    const auto theirs = [&](const QString& name, int number) {
      return noiseSlice(number, {{"PatientID", "ZQ7731905"},
                                 {"PatientName", "Zyxwarb^Quillom"},
                                 {"PatientBirthDate", "19310817"},
                                 {"AccessionNumber", "ACC5550123"},
                                 {"StudyInstanceUID", "1.9.777123456"},
                                 {"SeriesInstanceUID", "1.9.777123457"},
                                 {"SeriesDescription", "Vexnarkt"}})
          .write(clinic.path(name));
    };
    const auto listed = theirs("scans-of-plovnik/1.dcm", 1);
    const auto onlyAsked = theirs("loose-gartwyn.dcm", 2);
    const auto deletedSince = theirs("gone-mulbrax.dcm", 3);
    const auto zip = writeZip(clinic.path("cd-of-fenwolt.zip"), {{"4.dcm", contentsOf(theirs("4.dcm", 4))}});
    const auto other = clinic.slice("others/1.dcm", 11, "P2");
    const auto third = clinic.slice("others/2.dcm", 12, "P3", "Poe^Al");
    QStringList secrets{"ZQ7731905",    "Zyxwarb",  "Quillom", "1931-08-17", "ACC5550123",
                        "1.9.77712345", "Vexnarkt", "plovnik", "gartwyn",    "mulbrax",
                        "fenwolt",      "wobbulon", "snerkit", "drazzog",    patientKeyOf("ZQ7731905"),
                        sha256(listed)};

    radask({"import", clinic.path("scans-of-plovnik"), zip, clinic.path("others"), "--reports",
            clinic.write("reports.csv", "accession,report\nACC5550123,A wobbulon is seen.\n")});
    for (const auto& image : {listed, onlyAsked, other}) clinic.ask(image);
    const auto verdicts = worded(
        "image,question,verdict,right_answer,note\n{},Is it a snerkit?,wrong,yes,drazzog\n{},Which "
        "organ?,wrong,liver,\n"
        "{},Which organ?,wrong,lung,Unlike Quillom Zyxwarb (ZQ7731905) it is clear\n",
        listed, deletedSince, other);
    radask({"review", "import", clinic.write("verdicts.csv", verdicts.toUtf8())});
    radask({"review", "freeze", "first"});
    radask({"export", "mask", listed, "0,0,8,8"});
    QVERIFY(rowsIn(workspace, "picture_clearances") > 0);
    radask({"index", "first", clinic.path("scans-of-plovnik"), other, "--model",
            fromPath(writeTinySearchModel(toPath(clinic.path("s/"))))});
    radask(clinic.training("learner", clinic.tiny, listed, other));
    radask(clinic.training("child", "learner", third, other));
    radask(clinic.training("clean", clinic.tiny, third, other));
    radask({"review", "queue", "--model", clinic.tiny});
    radask({"model", "compare", "learner", "clean", clinic.path("learner.csv")});
    secrets << AnswerLog(workspace).answers().at(0).pictureHash
            << AnswerLog(workspace).keep(
                   PictureRequest{listed, {}, "4000/2000"}.render().picture);  // never recorded
    QVERIFY(QFile::remove(deletedSince));
    QCOMPARE(foundIn(radask.workspace, secrets), secrets);

    const auto plan = radask({"forget", "ZQ7731905", "--dry-run"}).at(0);
    QCOMPARE(plan["names"].dump(), R"json(["Zyxwarb, Quillom (ZQ7731905)"])json");
    QCOMPARE(foundIn(radask.workspace, secrets), secrets);
    const auto gone = radask({"forget", "ZQ7731905"}).at(0);
    QCOMPARE(foundIn(radask.workspace, secrets), QStringList());
    QCOMPARE(gone["models"].dump(), R"(["child","learner"])");
    QCOMPARE(gone["frozen_sets"].dump(), R"(["first"])");
    QCOMPARE(gone["images"], 2);
    QCOMPARE(gone["copies"], 1);
    QVERIFY(workspace.folder("cache/features").isEmpty());

    QVERIFY(QFile::exists(listed));
    QCOMPARE(radask({"series"}).size(), 2U);
    const auto remaining = QString::number(AnswerLog(workspace).answers().at(0).id);
    QCOMPARE(radask({"history", "replay", remaining, "--model", clinic.tiny}).at(0)["same"], true);
    QCOMPARE(radask({"review", "export", "--keep-identity"}).at(0)["note"],
             "Unlike [removed] ([removed]) it is clear");
    QCOMPARE(rowsIn(workspace, "picture_clearances"), 0);
    QCOMPARE(rowsIn(workspace, "frozen_questions"), 1);
    QCOMPARE(rowsIn(workspace, "picture_fingerprints"), 1);
    QCOMPARE(rowsIn(workspace, "embeddings"), 2);  // the other patient's file, and its kept picture
    QCOMPARE(rowsIn(workspace, "pragma_foreign_key_check"), 0);
    QVERIFY(radask.attempt({"forget", "P9"}).error().contains("nothing of that patient"));
  }

  void modelsAndCheckpointsGoIfAsked() {
    const Clinic clinic;
    const auto first = clinic.slice("1.dcm", 1, "P1");
    const auto second = clinic.slice("2.dcm", 2, "P2");
    clinic.radask(clinic.training("learner", clinic.tiny, first, second));
    clinic.radask({"model", "use", "learner"});
    Workspace workspace(clinic.radask.workspace);
    JobStore jobs(workspace);
    const auto unfinished = jobs.enqueue({"train", "Train more", jobs.find(1).request.toStdString()});
    VERIFY_REFUSED(forget(workspace, {.patientId = "P1"}), "Job 2 has not ended");
    jobs.cancel(unfinished);
    {
      const auto backingUp = lockForUpkeep(workspace);
      VERIFY_REFUSED(forget(workspace, {.patientId = "P1"}), "under way");
    }
    QCOMPARE(forget(workspace, {.patientId = "P1"}, LearnedModels::Delete).jobs, 1);
    QCOMPARE(jobs.list().size(), 1U);
    QCOMPARE(clinic.radask({"model", "list"}).size(), 1U);
  }

  void answersAreFoundAfterTheirStudyHasLeftTheList() {
    const Clinic clinic;
    const auto second = clinic.slice("2.dcm", 2, "P2");
    clinic.radask(
        {"import", writeZip(clinic.path("cd.zip"), {{"1.dcm", contentsOf(clinic.slice("1.dcm", 1, "P1"))}})});
    Workspace workspace(clinic.radask.workspace);
    StudyLibrary library(workspace);
    clinic.ask(library.series().at(0).middleFile);
    clinic.ask(second);
    library.removeStudy(library.studies().at(0).id);
    QVERIFY(QFile::remove(second));
    const auto gone = forget(workspace, {.patientId = "P1"});
    QCOMPARE(gone.answers, 1);
    QCOMPARE(gone.untracedAnswers, 1);
    QVERIFY(workspace.folder("unpacked").isEmpty());
    QCOMPARE(forget(workspace, {.paths = {second}}).answers, 1);
  }

  void othersKeepWhatIsTheirs() {
    const Clinic clinic;
    const auto& radask = clinic.radask;
    // Two people with one ID and the same pixels; a third whose ID differs in a zero, at a path that is
    // reused.
    const auto twin = clinic.slice("twin.dcm", 1, "007", "Poe^Al");
    const auto table =
        "image,question,verdict\ncd.dcm,Which organ?,unanswerable\ntwin.dcm,Which organ?,unanswerable\n";
    for (const auto* id : {"P8", "007"}) {
      clinic.ask(clinic.slice("cd.dcm", id[0], id));
      radask({"review", "import", clinic.write("verdicts.csv", table)});
    }
    const auto chosen = clinic.slice("chosen.dcm", 1, "007");
    radask({"import", twin, chosen, clinic.slice("seven.dcm", 7, "7")});
    clinic.ask(chosen);
    QVERIFY(radask.attempt({"forget", "007"}).error().contains("fits 2 patients"));

    const auto gone = radask({"forget", "--path", chosen}).at(0);
    QCOMPARE(gone["answers"], 2);
    QCOMPARE(gone["cases"], 1);
    QCOMPARE(gone["pictures"], 1);
    QCOMPARE(radask({"series"}).size(), 2U);
    QCOMPARE(radask({"history"}).size(), 1U);
    QCOMPARE(radask({"review", "export"}).size(), 2U);
  }

  void aNameWithoutACaretGoesFromOthersVerdicts() {
    const Clinic clinic;
    clinic.radask({"import", clinic.slice("gone.dcm", 1, "P1", "Zyxwell, Quorra")});
    clinic.slice("other.dcm", 2, "P2");
    clinic.radask({"review", "import",
                   clinic.write("verdicts.csv",
                                "image,question,verdict,right_answer,note\nother.dcm,Why?,wrong,as in Quorra "
                                "Zyxwell,see Zyxwell Quorra\n")});
    clinic.radask({"forget", "P1"});
    QCOMPARE(foundIn(clinic.radask.workspace, {"Zyxwell"}), QStringList());
  }

  void plainPicturesGoByTheirTablesPatientOrTheirPath() {
    const Clinic clinic;
    for (const auto* name : {"a", "b", "c"})
      writePng(clinic.path(worded("films/{}.png", name)), flatPicture(name[0]));
    clinic.radask({"import", clinic.path("films")});
    clinic.radask({"review", "import",
                   clinic.write("verdicts.csv",
                                "image,question,verdict,patient\nfilms/a.png,Why?,unanswerable,17\nfilms/"
                                "b.png,Why?,unanswerable,18\n")});
    Workspace workspace(clinic.radask.workspace);
    const StudyLibrary library(workspace);
    QCOMPARE(forget(workspace, {.patientId = "17"}).verdicts, 1);
    QCOMPARE(forget(workspace, {.paths = {clinic.path("films/c.png")}}).images, 1);
    QCOMPARE(library.series().at(0).description, "b.png");
    QCOMPARE(forget(workspace, {.listed = library.studies().at(0).patient.id}).verdicts, 1);
    QCOMPARE(foundIn(workspace.path(), {"films"}), QStringList());
  }

  void theFeatureCacheKeepsItsLatestRuns() {
    const ScratchFolder folder;
    Workspace workspace(folder.path());
    for (int age = 0; age < 4; ++age) {
      QFile file(folder.write(worded("cache/features/{}/0.safetensors", age), QByteArray(100, 'x')));
      QVERIFY(file.open(QFile::ReadOnly));
      const auto made = QDateTime::currentDateTimeUtc().addDays(-1 - age);
      file.setFileTime(made, QFile::FileModificationTime);
      file.setFileTime(age == 3 ? made.addDays(4) : made, QFile::FileAccessTime);
    }
    const auto keptWithin = [&](int bytes) {
      pruneFeatureCache(workspace, bytes);
      return workspace.folder("cache/features").entryList(QDir::Dirs | QDir::NoDotAndDotDot).join("");
    };
    {
      const auto running = JobStore(workspace).claimNew({"train", "Train", "{}"});
      QCOMPARE(keptWithin(0), "0123");
    }
    QCOMPARE(keptWithin(250), "03");
    QCOMPARE(keptWithin(0), "3");
  }
};

QTEST_GUILESS_MAIN(ForgettingTest)
#include "forgetting_test.moc"
