// Runs the real program on a workspace full of planted identity, and reads what comes out with others' tools.

#include <QImage>
#include <QProcess>
#include <QStandardPaths>
#include <QTest>

#include "app/json.h"
#include "app/paths.h"
#include "app/workspace/workspace.h"
#include "tests/app/export/planted.h"
#include "tests/support/pattern_picture.h"
#include "tests/support/program.h"
#include "tests/support/tiny_model.h"

namespace radask {
namespace {

using Json = nlohmann::json;
const QString python = "/usr/bin/python3";  // for which the system's packages are installed

/// Standard output and error together; nothing if the tool fails.
QByteArray outputOf(const QString& tool, const QStringList& arguments) {
  QProcess process;
  process.setProcessChannelMode(QProcess::MergedChannels);
  process.start(tool, arguments);
  const bool ran = process.waitForFinished(-1) && process.exitCode() == 0;
  if (!ran) qWarning() << process.readAll();
  return process.readAll();
}

test::Program::Outcome attempt(const QString& command) {
  return test::Program{"home"}.attempt(QProcess::splitCommand(command));
}

/// Its JSON lines. Throws unless it succeeds.
Json run(const QString& command, const QString& workspace = "home") {
  return test::Program{workspace}(QProcess::splitCommand(command));
}

QByteArray textOf(const QString& command) { return QByteArray::fromStdString(run(command).dump()); }

class ExportCommandsTest : public QObject {
  Q_OBJECT

  QString reader_ = QDir().absoluteFilePath("tests/app/export/read_bundle.py");
  test::ScratchFolder folder_;

 private Q_SLOTS:
  void initTestCase() {
    QDir::setCurrent(folder_.path());
    test::writeTinyModel(toPath(folder_.path("tiny")));
    for (const int seed : {1, 2})
      test::plantedCt(seed).write(folder_.path(QString("Folderman/Zebulon%1.dcm").arg(seed)));
    test::writePattern(folder_.path("Folderman/photo.png"), 1);
    folder_.write("Folderman/Quixley.csv",
                  "image,question,answer\n"
                  "Zebulon1.dcm,Is Zebulon Quixley (born 1961-03-17) ill?,yes\n"
                  "Zebulon1.dcm,Did Folderman see KX4471902?,cyst as Dr. Vorbeck said\n"
                  "Zebulon2.dcm,Which organ?,liver of Quixley\n");
    run("train Folderman/Quixley.csv --from tiny --name Quixley-1 --epochs 1");
    run("train Folderman/Quixley.csv --from Quixley-1 --name tuned --epochs 1 --seed 7");
    run("model use tuned");
    run(R"(ask Folderman/Zebulon1.dcm "Which organ?" "Which organ of Quixley?")");
    run(R"(ask Folderman/photo.png "Which organ?")");
    folder_.write(
        "verdicts.csv",
        "image,question,verdict,right_answer,cause,note,boxes,patient,reviewer\n"
        "Folderman/Zebulon1.dcm,Which organ?,wrong,Quixley's spleen,Vorbeck's fault,\"Zebulon, KX4471902 and "
        "AC88213377,\nborn 19610317, at Yarrowgate Clinic; \"\"Nestleroy\"\" 1.2.826.7319004.1 左肺\",1 2 3 "
        "4,"
        "KX4471902,Ana\n"
        "Folderman/Zebulon2.dcm,Was it 20190523?,wrong,no,,in Folderman's folder; Otherid55,,,Vorbeck\n");
    run("review import verdicts.csv");
    QCOMPARE(run("export bundle --captures")[0]["held_back"], 1);
  }

  void noPlantedIdentityIsInAnyByte() {
    QDir(folder_.path()).mkdir("out");
    for (const auto* command :
         {"export out/bundle", "export figure 2 out/figure.png", "export dicom 2 out/result.dcm",
          "review export out/verdicts.csv", "model export tuned out/tuned.radask-model",
          "model export Quixley-1 out/first.radask-model"})
      run(command);
    folder_.write("Folderman/Zebulon3.dcm", "damaged");
    folder_.write("Folderman/bad.csv", "image,question,answer\nZebulon3.dcm,Q?,yes\nZebulon1.dcm,Q?,no\n");
    QCOMPARE(attempt("evaluate Folderman/bad.csv").status, 1);
    QCOMPARE(attempt("train Folderman/bad.csv --from tiny --name never").status, 1);
    run("model compare tiny tuned Folderman/Quixley.csv --cases");
    QVERIFY(!textOf("jobs").contains("Folderman") && textOf("jobs").contains("3.dcm"));
    QByteArray logs;
    for (int job = 1; job <= 5; ++job) logs += textOf(QString("jobs log %1").arg(job));
    QVERIFY(logs.contains("Cannot read"));
    folder_.write("out/logs.txt", logs);

    for (const auto* part : {"out", "bundle", "home/jobs"})
      QCOMPARE(test::leaksUnder(folder_.path(part)).join("; "), "");
    QVERIFY(textOf("jobs log 3 --keep-identity").contains("Folderman/Zebulon3.dcm"));
    QVERIFY(test::leaksUnder(folder_.path("home/models")).size() > 5);

    run("model import out/tuned.radask-model", "away");
    const QString ask = R"(ask Folderman/Zebulon1.dcm "Which organ?" --model tuned --raw)";
    QCOMPARE(run(ask, "away")[0]["logits"], run(ask)[0]["logits"]);
    run("train bundle --from tuned --name theirs --epochs 1", "away");
  }

  void listedVerdictsAreDeidentifiedLikeTheirFile() {
    run("review export listed.jsonl");
    Json written;
    for (const auto& line : test::contentsOf(folder_.path("listed.jsonl")).trimmed().split('\n'))
      written.push_back(Json::parse(line.toStdString()));
    QCOMPARE(written.size(), 2U);
    QCOMPARE(run("review export"), written);
    QCOMPARE(test::leaksIn(textOf("review export")), QByteArrayList());

    const auto table = outputOf(RADASK_PROGRAM, {"--workspace", "home", "review", "export"});
    QVERIFY(table.contains("Which organ?"));
    QCOMPARE(test::leaksIn(table), QByteArrayList());
    QVERIFY(textOf("review export --keep-identity").contains("Folderman/Zebulon1.dcm"));
  }

  void listingWithIdentityMakesNoSecretKey() {
    run("review import verdicts.csv", "keyless");
    Workspace workspace(folder_.path("keyless"));
    const auto keys = [&] {
      return workspace.database().texts("SELECT value FROM settings WHERE name = 'export key'").size();
    };
    workspace.database().run("DELETE FROM settings WHERE name = 'export key'");
    QCOMPARE(run("review export --keep-identity", "keyless").size(), 2U);
    QCOMPARE(keys(), 0);
    run("review export", "keyless");
    QCOMPARE(keys(), 1);
  }

  void theReportSaysHowAndNamesNobody() {
    if (QStandardPaths::findExecutable("pdftotext").isEmpty())
      QSKIP("pdftotext (poppler-utils) is not installed.");
    const auto text = outputOf("pdftotext", {"bundle/report.pdf", "-"}).simplified();
    QCOMPARE(test::leaksIn(text), QByteArrayList());
    for (const auto* words : {RADASK_VERSION, "seed 7", "private set 1", "Failures by cause", "0 of 2"})
      QVERIFY2(text.contains(words), words);
    const auto hash = run("history")[0]["model_hash"].get<std::string>();
    QVERIFY(test::contentsOf(folder_.path("bundle/methods.txt")).contains(hash));
  }

  void pandasAndPydicomReadTheBundle() {
    if (QProcess::execute(python, {"-c", "import pandas, pydicom"}) != 0)
      QSKIP("python3-pandas or python3-pydicom is not installed.");
    QCOMPARE(outputOf(python, {reader_, "bundle"}).trimmed(),
             R"({"answers": 4, "verdicts": 2, "boxes": 1, "dataset": 2, "dicom": 4})");
  }

  void dciodvfyFindsNoErrorInACapture() {
    if (QStandardPaths::findExecutable("dciodvfy").isEmpty())
      QSKIP("dciodvfy (dicom3tools) is not installed.");
    run("export dicom 1 kept.dcm --keep-identity");
    run("export dicom 1 removed.dcm");
    for (const auto* file : {"kept.dcm", "removed.dcm", "bundle/captures/case-1.dcm"}) {
      const auto verdict = outputOf("dciodvfy", {file});
      QVERIFY2(verdict.contains("SCImage") && !verdict.contains("Error"), verdict);
    }
  }

  void aPictureFileLeavesOnlyOnceItHasBeenLookedAt() {
    QVERIFY(attempt("export figure 3 photo.png").error().contains("held back"));
    const auto id = run("export held")[0]["id"].get<QString>();
    QCOMPARE(run("export mask " + id + " 0,0,32,32")[0]["state"], "masked");
    QCOMPARE(run("export clear Folderman/photo.png")[0]["state"], "masked");
    run("export figure 3 photo.png --contours");
    const QImage figure(folder_.path("photo.png"));
    QCOMPARE(figure.width(), 2100);
    QCOMPARE(qRound(figure.dotsPerMeterX() * 0.0254), 300);
    QCOMPARE(figure.pixelColor(20, 20), QColor(Qt::black));
    QCOMPARE(run("export hold " + id)[0]["state"], "held");
    QCOMPARE(attempt("export clear nothing").status, 1);
    QCOMPARE(attempt("export").status, 2);
  }

  void nothingIsOverwrittenUnasked() {
    const auto mine = folder_.write("mine.csv", "mine");
    for (const auto* command :
         {"export", "export figure 1", "export dicom 1", "review export", "model export tuned"})
      QVERIFY2(attempt(command + QString(" mine.csv")).error().contains("exists"), command);
    QCOMPARE(test::contentsOf(mine), "mine");
    run("review export mine.csv --overwrite");
    QVERIFY(test::contentsOf(mine).contains("verdict_id"));
  }

  void aKilledExportLeavesNoBundle() {
    QByteArray table = "image,question,verdict,model,answer\n";
    for (int row = 0; row < 200; ++row)
      table += "Folderman/Zebulon1.dcm,Q" + QByteArray::number(row) + "?,wrong,m,no\n";
    run("review import " + folder_.write("many.csv", table), "busy");
    QProcess process;
    process.start(RADASK_PROGRAM, {"--workspace", "busy", "export", "killed/bundle", "--captures"});
    const auto written = [&](const char* pattern) {
      return QDirIterator(folder_.path("killed"), {pattern}, QDir::Files, QDirIterator::Subdirectories)
          .hasNext();
    };
    QTRY_VERIFY_WITH_TIMEOUT(written("case-*.dcm"), 60'000);
    process.kill();
    process.waitForFinished(-1);
    QVERIFY(!QFile::exists(folder_.path("killed/bundle")) && !written("manifest.json"));
    QVERIFY(QDir(folder_.path("killed"))
                .entryList(QDir::Dirs | QDir::NoDotAndDotDot)
                .front()
                .contains("incomplete"));
    run("export killed/bundle", "busy");
  }
};

}  // namespace
}  // namespace radask

QTEST_GUILESS_MAIN(radask::ExportCommandsTest)
#include "export_commands_test.moc"
