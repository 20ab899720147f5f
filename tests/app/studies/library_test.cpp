#include "app/studies/library.h"

#include <QDirListing>
#include <QJsonArray>
#include <QJsonDocument>

#include "app/studies/importing.h"
#include "app/studies/reports.h"
#include "app/workspace/workspace.h"
#include "tests/app/imaging/synthetic_dicom.h"
#include "tests/support/refusal_message.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/shared_data.h"
#include "tests/support/zip_writer.h"

namespace radask::test {
namespace {

using Slices = QList<SyntheticDicom>;

/// A workspace, and a folder "in" of files to import into it.
struct Bench : ScratchFolder {
  Workspace workspace{path("workspace")};
  StudyLibrary library{workspace};

  /// The files are called a, b, c and so on.
  void put(const Slices& slices, const QString& folder = "in") const {
    for (char name = 'a'; const auto& slice : slices) slice.write(path(folder + '/' + name++));
  }

  QMap<QString, ImportResult> import(const QString& name = "in", ImportMode mode = ImportMode::Add) {
    QMap<QString, ImportResult> results;
    importPaths(workspace, {path(name)}, mode, [&](const ImportBatch& batch) {
      for (const auto& result : batch.results) results[result.path.section('/', -1)] = result;
      return true;
    });
    return results;
  }

  /// Each stack as its part and its files' names, such as "echo 1:ba".
  [[nodiscard]] QStringList stacks() const {
    QStringList described;
    for (const auto& series : library.series()) {
      described << series.part + ':';
      for (const auto& file : library.files(series.id)) described.last() += file.section('/', -1);
    }
    return described;
  }

  [[nodiscard]] qsizetype patientCount() const {
    QSet<std::int64_t> patients;
    for (const auto& study : library.studies()) patients << study.patient.id;
    return patients.size();
  }

  [[nodiscard]] std::ptrdiff_t unpackedCount() const {
    using enum QDirListing::IteratorFlag;
    return std::ranges::distance(QDirListing(workspace.folder("unpacked").path(), Recursive | FilesOnly));
  }
};

class LibraryTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void stacksSlices_data() {
    QTest::addColumn<Slices>("slices");
    QTest::addColumn<QStringList>("stacks");
    const auto row = [](const char* name, const Slices& slices, const QStringList& stacks) {
      QTest::newRow(name) << slices << stacks;
    };
    const auto twoByTwo = [](const QByteArray& name) {
      return Slices{ctSlice(1, {{name, "2"}}), ctSlice(1, {{name, "1"}}), ctSlice(0, {{name, "1"}}),
                    ctSlice(0, {{name, "2"}})};
    };
    const auto facing = [](const QByteArray& cosines, const QByteArray& position, const QByteArray& number) {
      return ctSlice(0, {{"ImageOrientationPatient", cosines},
                         {"ImagePositionPatient", position},
                         {"InstanceNumber", number}});
    };
    row("by position, not number",
        {ctSlice(10, {{"InstanceNumber", "1"}}), ctSlice(-5, {{"InstanceNumber", "2"}}), ctSlice(2.5)},
        {":bca"});
    row("along the normal", {facing("0|1|0|0|0|-1", "1|0|0", "1"), facing("0|1|0|0|0|-1", "2|0|0", "2")},
        {":ba"});
    row("localiser", {ctSlice(0), ctSlice(1, {{"ImageType", "ORIGINAL|PRIMARY|LOCALIZER"}}), ctSlice(2)},
        {":ac", "localiser:b"});
    row("unmarked scout", {ctSlice(0), facing("1|0|0|0|0|-1", "0|0|1", "1"), ctSlice(2)},
        {"part 1:ac", "part 2:b"});
    row("echoes", twoByTwo("EchoNumbers"), {"echo 1:cb", "echo 2:da"});
    row("time points", twoByTwo("TemporalPositionIdentifier"), {"time point 1:cb", "time point 2:da"});
    row("unmarked repeats", twoByTwo("InstanceNumber"), {"pass 1:cb", "pass 2:da"});
    row("overlapping acquisitions",
        {ctSlice(0, {{"AcquisitionNumber", "1"}}), ctSlice(1, {{"AcquisitionNumber", "1"}}),
         ctSlice(1, {{"AcquisitionNumber", "2"}}), ctSlice(2, {{"AcquisitionNumber", "2"}})},
        {"pass 1:ab", "pass 2:cd"});
    row("sequential CT", {ctSlice(0, {{"AcquisitionNumber", "1"}}), ctSlice(1, {{"AcquisitionNumber", "2"}})},
        {":ab"});
    row("rotating view", {facing("0|1|0|0|0|-1", "0|0|0", "2"), facing("1|0|0|0|0|-1", "0|0|0", "1")},
        {":ba"});
    row("cine of one slice", {ctSlice(0, {{"InstanceNumber", "10"}}), ctSlice(0, {{"InstanceNumber", "9"}})},
        {":ba"});
    row("blank series UID",
        {ctSlice(1, {{"SeriesInstanceUID", ""}}), ctSlice(0, {{"SeriesInstanceUID", ""}})}, {":ba"});
  }

  void stacksSlices() {
    QFETCH(Slices, slices);
    Bench bench;
    bench.put(slices);
    bench.import();
    QTEST(bench.stacks(), "stacks");
  }

  void neverMergesPatients_data() {
    QTest::addColumn<Attributes>("both");
    QTest::addColumn<Attributes>("second");
    const Attributes blankUids{{"StudyInstanceUID", ""}, {"SeriesInstanceUID", ""}};
    QTest::newRow("reused UIDs") << Attributes() << Attributes{{"PatientID", "P2"}};
    QTest::newRow("reused ID") << Attributes() << Attributes{{"PatientName", "Roe^Richard"}};
    QTest::newRow("blank UIDs") << blankUids << Attributes{{"PatientID", "P2"}};
    QTest::newRow("one alias") << Attributes{{"PatientID", ""}} << Attributes{{"StudyInstanceUID", "1.2"}};
    QTest::newRow("nothing but folders")
        << Attributes{{"PatientID", ""}, {"PatientName", ""}, {"StudyInstanceUID", ""}} << Attributes();
  }

  void neverMergesPatients() {
    QFETCH(Attributes, both);
    QFETCH(Attributes, second);
    second.insert(both);
    Bench bench;
    bench.put({ctSlice(0, both)}, "in/first");
    bench.put({ctSlice(1, second)}, "in/second");
    bench.import();
    QCOMPARE(bench.patientCount(), 2);
  }

  void importingAgainAddsOnlyWhatIsNew() {
    Bench bench;
    bench.put({ctSlice(0), ctSlice(1)});
    QCOMPARE(bench.import()["a"].status, ImportStatus::Added);
    const auto id = bench.library.series().at(0).id;
    QCOMPARE(bench.import()["a"].status, ImportStatus::Known);

    bench.put({ctSlice(0), ctSlice(1), ctSlice(-1)}, "copy");
    QCOMPARE(bench.import("copy")["b"].status, ImportStatus::Known);
    QCOMPARE(bench.stacks(), {":cab"});
    QCOMPARE(bench.library.series().at(0).id, id);

    bench.put({ctSlice(2.5)});
    QCOMPARE(bench.import()["a"].status, ImportStatus::Added);
    QCOMPARE(bench.stacks(), {":cba"});
  }

  void filesThatDifferInOnePixelAreBothKept() {
    Bench bench;
    Slices twins(2, {{{"Rows", "200"}, {"Columns", "200"}}, std::vector<int>(40'000)});
    twins[1].samples[10'000] = 1;  // where the fingerprint does not look
    bench.put(twins);
    QCOMPARE(bench.import()["b"].status, ImportStatus::Added);
  }

  void skipsWithReasonsAndGoesOn() {
    Bench bench;
    bench.put({ctSlice(0), {{{"Modality", "SR"}}, {}}});
    bench.write("in/cut", contentsOf(bench.path("in/a")).chopped(2));
    bench.write("in/notes", "Dear colleague");
    QVERIFY(QFile::link(bench.path("in"), bench.path("in/loop")));
    const auto results = bench.import();
    QCOMPARE(results.keys(), (QStringList{"a", "b", "cut", "notes"}));
    QVERIFY(results["b"].reason.contains("without a picture") && !results["b"].failed);
    QVERIFY(results["notes"].reason.contains("Not a DICOM") && !results["notes"].failed);
    QVERIFY(results["cut"].reason.contains("cut short") && results["cut"].failed);
    QCOMPARE(bench.stacks(), {":a"});
    QVERIFY(bench.import("absent")["absent"].failed);
  }

  void followsADicomdir() {
    Bench bench;
    bench.put({ctSlice(0), ctSlice(1)}, "in/images");
    SyntheticDicom{{{"DirectoryRecordSequence[0].ReferencedFileID", "IMAGES|A"},
                    {"DirectoryRecordSequence[1].ReferencedFileID", "IMAGES|LOST"}},
                   {}}
        .write(bench.path("in/index"));
    QVERIFY(bench.import("in/index")["LOST"].failed);
    QCOMPARE(bench.stacks(), {":a"});
  }

  void unpacksAZipsImagesOnceAndOnlyIntoTheWorkspace() {
    Bench bench;
    bench.put({ctSlice(1), ctSlice(0)}, "loose");
    writeZip(bench.path("in/disc"), {{"../../../../a", contentsOf(bench.path("loose/a"))},
                                     {"images/b", contentsOf(bench.path("loose/b"))},
                                     {"images/cut", contentsOf(bench.path("loose/b")).chopped(2)},
                                     {"viewer.exe", "MZ"}});
    const auto results = bench.import();
    QCOMPARE(results["b"].path, bench.path() + "/in/disc/images/b");
    QVERIFY(results["cut"].reason.contains("in/disc/images/cut"));
    QCOMPARE(bench.import()["b"].status, ImportStatus::Known);
    QCOMPARE(bench.stacks(), {":ba"});
    QCOMPARE(bench.unpackedCount(), 2);

    bench.library.removeStudy(bench.library.studies().at(0).id);
    QCOMPARE(bench.unpackedCount(), 0);
  }

  void refusesAZipThatExpandsWithoutBound() {
    Bench bench;
    bench.put({ctSlice(0)}, "loose");
    const auto image = contentsOf(bench.path("loose/a"));
    writeZip(bench.path("in/bomb"), {{"huge", image + QByteArray(320 << 20, 0)}, {"sound", image}});
    bench.write("in/torn", contentsOf(bench.path("in/bomb")).left(20));
    const auto results = bench.import();
    QVERIFY(results["huge"].reason.contains("expands to more than"));
    QVERIFY(results["torn"].failed);
    QCOMPARE(bench.stacks(), {":sound"});
  }

  void cancellingKeepsWhatWasReported() {
    Bench bench;
    for (int z = 0; z < 100; ++z) ctSlice(z).write(bench.path(QString("in/%1").arg(z)));
    ImportBatch last;
    importPaths(bench.workspace, {bench.path("in")}, ImportMode::Add, [&](const ImportBatch& batch) {
      last = batch;
      return batch.done == 0;
    });
    QCOMPARE(last.total, 100);
    QCOMPARE_LT(last.done, 100);
    QCOMPARE(bench.library.series().at(0).sliceCount, last.done);

    const auto rest = importInBackground(bench.workspace.path(), {bench.path("in")});
    QCOMPARE(rest.results().last().done, 100);
    QCOMPARE(bench.library.series().at(0).sliceCount, 100);
  }

  void locatesMovedFiles() {
    Bench bench;
    bench.put({ctSlice(0), ctSlice(1)});
    bench.import();
    const auto id = bench.library.series().at(0).id;
    QVERIFY(QDir().rename(bench.path("in"), bench.path("moved")));
    ctSlice(2).write(bench.path("moved/new"));
    QCOMPARE(bench.library.missingFiles(id).size(), 2);

    QVERIFY(bench.import("moved", ImportMode::Locate)["a"].located);
    QCOMPARE(bench.library.files(id), (QStringList{bench.path("moved/a"), bench.path("moved/b")}));
  }

  void removesWithoutTouchingFiles() {
    Bench bench;
    bench.put({ctSlice(0), ctSlice(1, {{"ImageType", "LOCALIZER"}}), ctSlice(0, {{"PatientID", "P2"}})});
    bench.import();
    bench.library.removeSeries(bench.library.seriesOf(bench.path("in/b"))->id);
    QCOMPARE(bench.stacks(), (QStringList{":a", ":c"}));
    bench.library.removePatient(bench.library.studies({.text = "P1"}).at(0).patient.id);
    QCOMPARE(bench.stacks(), {":c"});
    QCOMPARE(bench.import()["a"].status, ImportStatus::Added);
  }

  void searchesAndFilters() {
    Bench bench;
    bench.put({ctSlice(0, {{"StudyDate", "20240115"}, {"SeriesDescription", "Lung 100%"}}),
               ctSlice(0, {{"PatientID", "P2"},
                           {"PatientName", "M\xFCller^Eva"},
                           {"Modality", "MR"},
                           {"StudyDate", "20200301"}})});
    bench.import();
    const auto found = [&](const StudyFilter& filter) {
      QString ids;
      for (const auto& study : bench.library.studies(filter)) ids += study.patient.patientId;
      return ids;
    };
    QCOMPARE(found({}), "P1P2");
    QCOMPARE(found({.text = "eva MULLER"}), "P2");
    QCOMPARE(found({.text = "Doe, lung"}), "P1");
    QCOMPARE(found({.text = "eva lung"}), "");
    QCOMPARE(found({.text = "%"}), "P1");
    QCOMPARE(found({.modality = "MR"}), "P2");
    QCOMPARE(found({.from = {2024, 1, 15}, .until = {2024, 1, 15}}), "P1");
    QCOMPARE(bench.library.modalities(), (QStringList{"CT", "MR"}));
  }

  void attachesReportsToOnePatientOnly() {
    Bench bench;
    bench.put({ctSlice(0, {{"AccessionNumber", "007"}}),
               ctSlice(0, {{"PatientID", "P2"}, {"AccessionNumber", "008"}})});
    bench.import();
    const auto results =
        attachReports(bench.workspace, bench.write("reports.csv",
                                                   "Accession Number;Study UID;Patient ID;Report\n"
                                                   "007;;;Small nodule.\n"
                                                   ";1.1;P1;Addendum.\n"
                                                   ";1.1;;Whose?\n"
                                                   "8;;;Lost its zeros.\n"));
    QVERIFY(results.at(2).problem.contains("line 4: it matches studies of several patients"));
    QVERIFY(results.at(3).problem.contains("no study matches"));
    const auto reported = bench.library.studies({.withReportOnly = true});
    QCOMPARE(reported.size(), 1U);
    QCOMPARE(bench.library.report(reported[0].id), "Small nodule.\n\nAddendum.");
    QCOMPARE(bench.library.studies({.text = "nodule"}).at(0).id, reported[0].id);
  }

  void ordersTheReferenceSeries() {
    const QDir root(sharedPath("imaging/files"));
    if (!root.exists()) QSKIP("The reference images are not here.");
    Bench bench;
    bench.import(root.path());
    for (const auto& line : contentsOf(root.filePath("../series.jsonl")).trimmed().split('\n')) {
      const auto expected = QJsonDocument::fromJson(line);
      QStringList files;
      for (const auto& file : expected["files"].toArray())
        files << QDir::cleanPath(root.filePath(file.toString()));
      const auto series = bench.library.seriesOf(files.first()).value();
      QCOMPARE(series.uid, expected["series_uid"].toString());
      QCOMPARE(bench.library.files(series.id), files);
    }
  }
};

}  // namespace
}  // namespace radask::test

QTEST_GUILESS_MAIN(radask::test::LibraryTest)
#include "library_test.moc"
