#include <QCryptographicHash>
#include <QSqlError>
#include <QTest>

#include "app/asking/answer_log.h"
#include "app/jobs/job_store.h"
#include "app/studies/library.h"
#include "app/workspace/schema.h"
#include "app/workspace/workspace.h"
#include "tests/support/refusal_message.h"
#include "tests/support/scratch_folder.h"

namespace radask {
namespace {

/// Version 0.1.0's.
QStringList releasedSchema() { return migrations()[0] + migrations()[1]; }

const QStringList releasedRows{
    "INSERT INTO settings VALUES ('model', 'mine')",
    R"(INSERT INTO answers VALUES (7, '2025-03-31T14:05:00.000Z', '/scans/1.dcm', 'f00d', 2, 400, 40, NULL, 'beef',
         'Which organ?', 'mine', 'cafe', 'bf16', '0.1.0',
         '[{"answer":"liver","confidence":0.75,"index":3,"label":"Liver"}]', '["Mind the side."]'))",
    R"(INSERT INTO jobs VALUES (4, 'train', 'done', '{"name":"mine"}', 120, NULL))",
    "INSERT INTO patients VALUES (1, 'p', 'Doe^Jane', 'P1', 'F', '1970-01-02', NULL)",
    "INSERT INTO studies VALUES (1, 1, 's', '1.1', 'Abdomen', 'A1', '2025-03-30', 'doe jane abdomen')",
    "INSERT INTO series VALUES (1, 1, 'e', '1.1.1', 'CT', 'Portal', 3, 'ct portal')",
    "INSERT INTO images VALUES (1, 1, '/scans/1.dcm', 9, 9, 9, 1, 1, NULL, NULL, NULL, 2, 2, NULL)",
    "INSERT INTO stacks VALUES (1, 1, NULL, 1, 1)",
    "INSERT INTO reports VALUES (1, 'No lesion.', 'no lesion')",
    "PRAGMA user_version=2"};

class UpgradeTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void releasedStepsNeverChange() {
    QCOMPARE(
        QCryptographicHash::hash(releasedSchema().join(';').simplified().toUtf8(), QCryptographicHash::Sha1)
            .toHex(),
        "a44a542d2e756020fc717c2368f8596472e74edc");
  }

  void aReleasedWorkspaceOpensWhole() {
    const test::ScratchFolder folder;
    {
      auto released = QSqlDatabase::addDatabase("QSQLITE");
      released.setDatabaseName(folder.path("workspace.sqlite"));
      QVERIFY(released.open());
      QSqlQuery query(released);
      for (const auto& statement : releasedSchema() + releasedRows)
        QVERIFY2(query.exec(statement), qPrintable(query.lastError().text()));
    }
    QSqlDatabase::removeDatabase(QSqlDatabase::defaultConnection);

    Workspace workspace(folder.path());
    QCOMPARE(workspace.setting("model"), "mine");
    const auto answer = AnswerLog(workspace).answers().at(0);
    QVERIFY(answer.picture == PictureName("/scans/1.dcm", "f00d", 2, Window(400, 40)));
    QCOMPARE(answer.id, 7);
    QCOMPARE(answer.candidates.at(0).label, "Liver");
    QCOMPARE(answer.warnings, QStringList("Mind the side."));
    const auto job = JobStore(workspace).find(4);
    QCOMPARE(job.state, JobState::Done);
    QCOMPARE(job.progress.step, 120);
    const StudyLibrary library(workspace);
    QCOMPARE(library.studies({"lesion"}).at(0).patient.name, "Doe^Jane");
    QCOMPARE(library.files(library.series().at(0).id), QStringList("/scans/1.dcm"));
    QCOMPARE(library.report(1), "No lesion.");

    auto version = workspace.database().run("PRAGMA user_version");
    QVERIFY(version.next());
    QCOMPARE(version.value(0).toLongLong(), migrations().size());
    QVERIFY(!workspace.database().run("PRAGMA foreign_key_check").next());
  }

  void aNewerOrDamagedWorkspaceIsRefusedAndLeftAsItIs() {
    const test::ScratchFolder folder;
    {
      Workspace newer(folder.path());
      newer.database().run("PRAGMA journal_mode=DELETE");
      newer.database().run("PRAGMA user_version=1000");
    }
    folder.write("pictures/ab/kept.png", "pixels");
    const auto file = folder.path("workspace.sqlite");
    for (const auto& [bytes, cause] : {std::pair(test::contentsOf(file), "newer radask"),
                                       {QByteArray(5000, 'x'), "not a database"},
                                       {QByteArray(), "missing or empty"}}) {
      folder.write("workspace.sqlite", bytes);
      VERIFY_REFUSED(Workspace(folder.path()).path(), cause);
      QCOMPARE(test::contentsOf(file), bytes);
    }
  }
};

}  // namespace
}  // namespace radask

QTEST_GUILESS_MAIN(radask::UpgradeTest)
#include "upgrade_test.moc"
