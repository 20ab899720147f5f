#include <dcmtk/config/osconfig.h>
#include <dcmtk/dcmdata/dctag.h>

#include <QTest>

#include "app/export/dicom/deidentified_copy.h"
#include "app/export/dicom/secondary_capture.h"
#include "app/imaging/image_file.h"
#include "app/imaging/refusal.h"
#include "app/models/resources.h"
#include "app/paths.h"
#include "app/privacy/deidentifier.h"
#include "app/privacy/known_identity.h"
#include "app/review/case_making.h"
#include "tests/app/export/planted.h"
#include "tests/support/refusal_message.h"
#include "tests/support/review_folder.h"
#include "tests/support/shared_data.h"

namespace radask {
namespace {

struct Copier : test::ReviewFolder {
  QString copy(const QString& source, const QString& name = "copy.dcm") {
    Redactor redactor;
    learnFile(redactor, source);
    writeDeidentifiedCopy(source, path(name), "ALIAS", Deidentifier(workspace, redactor));
    return path(name);
  }
};

/// At any depth; the last one counts.
QHash<QString, QString> valuesIn(const QString& path) {
  QHash<QString, QString> values;
  for (const Tag& tag : ImageFile::open(path)->tags()) values[tag.name] = tag.value;
  return values;
}

class DicomExportTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void noAttributeOfTheProfileKeepsItsValueAtAnyDepth() {
    Copier folder;
    auto slice = test::plantedCt(1);
    const QByteArray nested = "SharedFunctionalGroupsSequence[0].PixelMeasuresSequence[0].";
    int planted = 0;
    for (const auto& line : readLines(resourcePath("dicom/basic_profile.tsv"))) {
      if (line.starts_with('#') || line.substr(0, 4) < "0008" || line.starts_with("FFF")) continue;
      const auto tag = QByteArray::fromStdString('(' + line.substr(0, 4) + ',' + line.substr(4, 4) + ')');
      const QByteArray vr =
          DcmTag(std::stoi(line.substr(0, 4), nullptr, 16), std::stoi(line.substr(4, 4), nullptr, 16))
              .getVRName();
      if (vr == "SQ") {
        slice.attributes[tag + "[0].SliceThickness"] = line.contains("U*") ? "1" : "7319004";
      } else if (QByteArrayList{"OB", "US", "FD", "UN", "??"}.contains(vr)) {
        continue;  // a number is not found among bytes; the comparison below covers one
      } else {
        slice.attributes[tag] = slice.attributes[nested + tag] = "7319004";
      }
      ++planted;
    }
    QCOMPARE_GT(planted, 600);
    slice.attributes["PregnancyStatus"] = "2";
    const auto source = slice.write(folder.path("source.dcm"));
    QCOMPARE_GT(test::contentsOf(source).count("7319004"), 1100);

    const auto copy = folder.copy(source);
    QCOMPARE(test::leaksIn(test::contentsOf(copy)), QByteArrayList());
    QVERIFY(!valuesIn(copy).contains("PregnancyStatus"));
  }

  void keepsWhatIsTechnicalAndReplacesUidsConsistently() {
    Copier folder, elsewhere;
    const auto first = valuesIn(folder.copy(test::plantedCt(1).write(folder.path("1.dcm")), "a.dcm"));
    const auto second = valuesIn(folder.copy(test::plantedCt(2).write(folder.path("2.dcm")), "b.dcm"));
    QCOMPARE(test::leaksIn(test::contentsOf(folder.path("a.dcm"))), QByteArrayList());
    QCOMPARE(first["Manufacturer"], "ACME");
    QCOMPARE(first["PixelSpacing"], "1\\1");
    QCOMPARE(first["PatientIdentityRemoved"], "YES");
    QVERIFY(first.contains("StudyDate") && first["StudyDate"].isEmpty());
    QVERIFY(first["StudyInstanceUID"].startsWith("2.25."));
    QCOMPARE(second["StudyInstanceUID"], first["StudyInstanceUID"]);
    QCOMPARE(second["ReferencedSOPInstanceUID"], first["SOPInstanceUID"]);
    QCOMPARE(first["MediaStorageSOPInstanceUID"], first["SOPInstanceUID"]);
    QCOMPARE_NE(valuesIn(elsewhere.copy(folder.path("1.dcm")))["StudyInstanceUID"],
                first["StudyInstanceUID"]);
  }

  void nothingHidesInThePreambleOrACodestream() {
    Copier folder;
    auto slice = test::plantedCt(1);
    slice.syntax = "1.2.840.10008.1.2.4.70";
    const auto whole = test::contentsOf(slice.write(folder.path("plain.dcm")));
    const auto stream = whole.sliced(whole.indexOf("\xFF\xD8\xFF")).chopped(8);
    slice.fragments = {{},
                       stream.first(2) + QByteArray("\xFF\xFE\x00\x0A", 4) + "Quixley " + stream.sliced(2)};
    auto bytes = test::contentsOf(slice.write(folder.path("commented.dcm")));
    const auto copy = folder.copy(folder.write("source.dcm", bytes.replace(0, 7, "Zebulon")));
    QCOMPARE(test::leaksIn(test::contentsOf(copy)), QByteArrayList());
    QCOMPARE(render(*ImageFile::open(copy)).picture.pixels,
             render(*ImageFile::open(folder.path("plain.dcm"))).picture.pixels);
  }

  void realFilesLookTheSameAfterwards() {
    const auto files = fromPath(test::sharedPath("imaging/files"));
    if (!QFileInfo::exists(files)) QSKIP("The real DICOM files are not here; set RADASK_SHARED.");
    Copier folder;
    int copied = 0, refused = 0;
    for (QDirIterator walk(files, QDir::Files, QDirIterator::Subdirectories); walk.hasNext();) {
      Rendering before;
      try {
        const auto file = ImageFile::open(walk.next());
        if (!file->info().isDicom) continue;
        before = render(*file, file->info().frames);
      } catch (const Error&) {
        continue;
      }
      try {
        const auto after = render(*ImageFile::open(folder.copy(walk.filePath())), before.name.frame);
        QVERIFY2(after.picture.pixels == before.picture.pixels, qPrintable(walk.filePath()));
        ++copied;
      } catch (const Refusal&) {
        ++refused;
      }
    }
    qInfo() << copied << "copied," << refused << "refused";
    QCOMPARE_GT(copied, 20 * refused);
  }

  void aCaptureFilesWithItsStudyOnlyIfAsked() {
    Copier folder;
    const auto source =
        test::plantedCt(1, {{"SpecificCharacterSet", "ISO_IR 100"}, {"PatientName", "Quixley^J\xF6rg"}})
            .write(folder.path("1.dcm"));
    const auto rendering = PictureRequest{source}.render();
    Figure figure{.subject = caseAbout(folder.workspace, rendering), .picture = rendering.picture};
    figure.subject.question = "Is Quixley well?";
    figure.subject.candidates = {{"yes", "yes", 0.8}};

    exportCapture(folder.workspace, figure, Identity::Kept, folder.path("kept.dcm"));
    auto kept = valuesIn(folder.path("kept.dcm"));
    QCOMPARE(kept["PatientName"], "Quixley^Jörg");
    QCOMPARE(kept["StudyInstanceUID"], "1.2.826.7319004.1");
    QVERIFY(kept["SeriesInstanceUID"].startsWith("2.25.") && kept["SeriesDescription"].contains("RESEARCH"));

    exportCapture(folder.workspace, figure, Identity::Removed, folder.path("removed.dcm"));
    QCOMPARE(test::leaksIn(test::contentsOf(folder.path("removed.dcm"))), QByteArrayList());
    const auto removed = valuesIn(folder.path("removed.dcm"));
    const auto copy = valuesIn(folder.copy(source));
    QCOMPARE(removed["StudyInstanceUID"], copy["StudyInstanceUID"]);
    QCOMPARE(removed["ReferencedSOPInstanceUID"], copy["SOPInstanceUID"]);
    QCOMPARE_NE(removed["SeriesInstanceUID"], copy["SeriesInstanceUID"]);

    // The caption is in the pixels, where no search of bytes would find a name.
    figure.subject.question = "Is [removed] well?";
    exportCapture(folder.workspace, figure, Identity::Kept, folder.path("expected.dcm"));
    const auto pixelsOf = [&](const char* name) {
      return PictureRequest{folder.path(name)}.render().picture.pixels;
    };
    QVERIFY(pixelsOf("removed.dcm") == pixelsOf("expected.dcm") &&
            pixelsOf("removed.dcm") != pixelsOf("kept.dcm"));

    VERIFY_REFUSED(exportCapture(folder.workspace, figure, Identity::Kept, source), "its own source");
    QFile::remove(source);
    VERIFY_REFUSED(exportCapture(folder.workspace, figure, Identity::Kept, folder.path("x.dcm")), "no study");
    VERIFY_REFUSED(exportCapture(folder.workspace, figure, Identity::Removed, folder.path("x.dcm")),
                   "held back");
  }
};

}  // namespace
}  // namespace radask

QTEST_MAIN(radask::DicomExportTest)
#include "dicom_export_test.moc"
