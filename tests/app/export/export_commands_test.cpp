// Runs the real program on a workspace full of planted identity, and reads what comes out with others' tools.

#include <QImage>
#include <QProcess>
#include <QStandardPaths>
#include <QTest>

#include "app/json.h"
#include "app/paths.h"
#include "tests/app/export/planted.h"
#include "tests/support/pattern_picture.h"
#include "tests/support/tiny_model.h"

namespace radask {
namespace {

using Json = nlohmann::json;
const QString python = "/usr/bin/python3";  // for which the system's packages are installed

class ExportCommandsTest : public QObject {
  Q_OBJECT

  struct Result {
    int status;
    QByteArray output;
    QByteArray errors;
    [[nodiscard]] Json line(int index = 0) const {
      return Json::parse(output.split('\n').at(index).toStdString());
    }
  };

  void start(QProcess& process, const QString& program, const QStringList& arguments) const {
    process.setWorkingDirectory(folder_.path());
    process.start(program, arguments);
  }

  [[nodiscard]] Result runProgram(const QString& program, const QStringList& arguments) const {
    QProcess process;
    start(process, program, arguments);
    const bool ran = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {ran ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
  }

  static QStringList inWorkspace(const QString& command, const QString& workspace = "home") {
    return QStringList{"--json", "--workspace", workspace, "--threads", "1"} +
           QProcess::splitCommand(command);
  }

  [[nodiscard]] Result run(const QString& command, const QString& workspace = "home") const {
    return runProgram(RADASK_PROGRAM, inWorkspace(command, workspace));
  }

  void require(const QString& command, const QString& workspace = "home") const {
    const auto result = run(command, workspace);
    if (result.status != 0) throw std::runtime_error((command + ": " + result.errors).toStdString());
  }

  test::ScratchFolder folder_;

 private Q_SLOTS:
  void initTestCase() {
    test::writeTinyModel(toPath(folder_.path("tiny")));
    for (const int seed : {1, 2})
      test::plantedCt(seed).write(folder_.path(QString("Folderman/Zebulon%1.dcm").arg(seed)));
    test::writePattern(folder_.path("Folderman/photo.png"), 1);
    folder_.write("Folderman/Quixley.csv",
                  "image,question,answer\n"
                  "Zebulon1.dcm,Is Zebulon Quixley (born 1961-03-17) ill?,yes\n"
                  "Zebulon1.dcm,Did Folderman see KX4471902?,cyst as Dr. Vorbeck said\n"
                  "Zebulon2.dcm,Which organ?,liver of Quixley\n");
    require("train Folderman/Quixley.csv --from tiny --name Quixley-1 --epochs 1");
    require("train Folderman/Quixley.csv --from Quixley-1 --name tuned --epochs 1 --seed 7");
    require("model use tuned");
    require(R"(ask Folderman/Zebulon1.dcm "Which organ?" "Which organ of Quixley?")");
    require(R"(ask Folderman/photo.png "Which organ?")");
    folder_.write(
        "verdicts.csv",
        "image,question,verdict,right_answer,cause,note,boxes,patient,reviewer\n"
        "Folderman/Zebulon1.dcm,Which organ?,wrong,Quixley's spleen,Vorbeck's fault,\"Zebulon, KX4471902 and "
        "AC88213377,\nborn 19610317, at Yarrowgate Clinic; \"\"Nestleroy\"\" 1.2.826.7319004.1 左肺\",1 2 3 "
        "4,"
        "KX4471902,Ana\n"
        "Folderman/Zebulon2.dcm,Was it 20190523?,wrong,no,,in Folderman's folder; Otherid55,,,Vorbeck\n");
    require("review import verdicts.csv");
    QCOMPARE(run("export bundle --captures").line()["held_back"], 1);
  }

  void noPlantedIdentityIsInAnyByte() {
    QDir(folder_.path()).mkdir("out");
    for (const auto* command :
         {"export out/bundle", "export figure 2 out/figure.png", "export dicom 2 out/result.dcm",
          "review export out/verdicts.csv", "model export tuned out/tuned.radask-model",
          "model export Quixley-1 out/first.radask-model"})
      require(command);
    folder_.write("Folderman/Zebulon3.dcm", "damaged");
    folder_.write("Folderman/bad.csv", "image,question,answer\nZebulon3.dcm,Q?,yes\nZebulon1.dcm,Q?,no\n");
    QCOMPARE(run("evaluate Folderman/bad.csv").status, 1);
    QCOMPARE(run("train Folderman/bad.csv --from tiny --name never").status, 1);
    require("model compare tiny tuned Folderman/Quixley.csv --cases");
    QByteArray logs = run("jobs").output;
    for (int job = 1; job <= 5; ++job) logs += run(QString("jobs log %1").arg(job)).output;
    QVERIFY(logs.contains("Cannot read"));
    folder_.write("out/logs.txt", logs);

    for (const auto* part : {"out", "bundle", "home/jobs"})
      QCOMPARE(test::leaksUnder(folder_.path(part)).join("; "), "");
    QVERIFY(run("jobs log 3 --keep-identity").output.contains("Folderman/Zebulon3.dcm"));
    QVERIFY(test::leaksUnder(folder_.path("home/models")).size() > 5);

    require("model import out/tuned.radask-model", "away");
    const QString ask = R"(ask Folderman/Zebulon1.dcm "Which organ?" --model tuned --raw)";
    QCOMPARE(run(ask, "away").line()["logits"], run(ask).line()["logits"]);
    require("train bundle --from tuned --name theirs --epochs 1", "away");
  }

  void theReportSaysHowAndNamesNobody() {
    if (QStandardPaths::findExecutable("pdftotext").isEmpty())
      QSKIP("pdftotext (poppler-utils) is not installed.");
    const auto text = runProgram("pdftotext", {"bundle/report.pdf", "-"}).output.simplified();
    QCOMPARE(test::leaksIn(text), QByteArrayList());
    for (const auto* words :
         {"radask " RADASK_VERSION, "seed 7", "private set 1", "Failures by cause", "0 of 2"})
      QVERIFY2(text.contains(words), words);
    const auto hash = run("history").line()["model_hash"].get<std::string>();
    QVERIFY(test::contentsOf(folder_.path("bundle/methods.txt")).contains(hash));
  }

  void pandasAndPydicomReadTheBundle() {
    if (runProgram(python, {"-c", "import pandas, pydicom"}).status != 0)
      QSKIP("python3-pandas or python3-pydicom is not installed.");
    const auto read =
        runProgram(python, {QDir().absoluteFilePath("tests/app/export/read_bundle.py"), "bundle"});
    QVERIFY2(read.status == 0, read.errors);
    QCOMPARE(read.line().dump(), R"({"answers":4,"boxes":1,"dataset":2,"dicom":4,"verdicts":2})");
  }

  void dciodvfyFindsNoErrorInACapture() {
    if (QStandardPaths::findExecutable("dciodvfy").isEmpty())
      QSKIP("dciodvfy (dicom3tools) is not installed.");
    require("export dicom 1 kept.dcm --keep-identity");
    require("export dicom 1 removed.dcm");
    for (const auto* file : {"kept.dcm", "removed.dcm", "bundle/captures/case-1.dcm"}) {
      const auto verdict = runProgram("dciodvfy", {file});
      QVERIFY2(verdict.status == 0 && verdict.errors.contains("SCImage") && !verdict.errors.contains("Error"),
               verdict.errors);
    }
  }

  void aPictureFileLeavesOnlyOnceItHasBeenLookedAt() {
    QVERIFY(run("export figure 3 photo.png").errors.contains("held back"));
    const auto id = run("export held").line()["id"].get<QString>();
    QCOMPARE(run("export mask " + id + " 0,0,32,32").line()["state"], "masked");
    QCOMPARE(run("export clear Folderman/photo.png").line()["state"], "masked");
    require("export figure 3 photo.png --contours");
    const QImage figure(folder_.path("photo.png"));
    QCOMPARE(figure.width(), 2100);
    QCOMPARE(qRound(figure.dotsPerMeterX() * 0.0254), 300);
    QCOMPARE(figure.pixelColor(20, 20), QColor(Qt::black));
    QCOMPARE(run("export hold " + id).line()["state"], "held");
    QCOMPARE(run("export clear nothing").status, 1);
    QCOMPARE(run("export").status, 2);
  }

  void nothingIsOverwrittenUnasked() {
    const auto mine = folder_.write("mine.csv", "mine");
    for (const auto* command :
         {"export", "export figure 1", "export dicom 1", "review export", "model export tuned"})
      QVERIFY2(run(command + QString(" mine.csv")).errors.contains("exists"), command);
    QCOMPARE(test::contentsOf(mine), "mine");
    require("review export mine.csv --overwrite");
    QVERIFY(test::contentsOf(mine).contains("verdict_id"));
  }

  void aKilledExportLeavesNoBundle() {
    QByteArray table = "image,question,verdict,model,answer\n";
    for (int row = 0; row < 200; ++row)
      table += "Folderman/Zebulon1.dcm,Q" + QByteArray::number(row) + "?,wrong,m,no\n";
    require("review import " + folder_.write("many.csv", table), "busy");
    QProcess process;
    start(process, RADASK_PROGRAM, inWorkspace("export killed/bundle --captures", "busy"));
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
    require("export killed/bundle", "busy");
  }
};

}  // namespace
}  // namespace radask

QTEST_GUILESS_MAIN(radask::ExportCommandsTest)
#include "export_commands_test.moc"
