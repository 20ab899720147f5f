#include "app/export/bundle/bundle.h"

#include <QTest>

#include "app/asking/answer_log.h"
#include "app/models/checksum.h"
#include "app/review/analysis/agreement.h"
#include "app/review/freezing/freezing.h"
#include "app/review/review_store.h"
#include "tests/app/export/planted.h"
#include "tests/support/refusal_message.h"
#include "tests/support/review_folder.h"

namespace radask {
namespace {

using test::ReviewFolder;

/// Two verdicts on DICOM files and one on a PNG, by Ana.
struct Site : ReviewFolder {
  Site() : ReviewFolder(1) {
    for (const int seed : {1, 2}) test::plantedCt(seed).write(path(QString("Folderman/%1.dcm").arg(seed)));
    import(
        "image,question,verdict,right_answer,note,boxes,model,answer,reviewer\n"
        "Folderman/1.dcm,Is Quixley's liver normal?,wrong,no,Folderman KX4471902 is ill,1 2 3 4,m,yes,Ana\n"
        "Folderman/2.dcm,Which organ?,correct,,,,m,liver,Ana\n"
        "0.png,Which plane?,wrong,axial,,,m,coronal,Ana\n");
  }
  ScreenedPicture held() {
    return Selection::of(workspace, {}, [](auto&, double) {}).distinctPictures().front();
  }
  void release(const Masks& masks) { Screening(workspace).release(held().name, test::noise(0), masks); }
};

std::vector<TableRow> rowsOf(const QString& table) { return readTable(table, {"case"}); }

class BundleTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void holdsBackWhatMayHaveBurnedInText_data() {
    QTest::addColumn<test::Attributes>("changes");
    QTest::addColumn<int>("heldBack");
    QTest::newRow("CT") << test::Attributes{} << 0;
    QTest::newRow("flagged") << test::Attributes{{"BurnedInAnnotation", "YES"}} << 1;
    QTest::newRow("ultrasound") << test::Attributes{{"Modality", "US"}, {"BurnedInAnnotation", "NO"}} << 1;
    QTest::newRow("ultrasound class")
        << test::Attributes{{"SOPClassUID", "1.2.840.10008.5.1.4.1.1.3.1"}} << 1;
    QTest::newRow("capture") << test::Attributes{{"SOPClassUID", "1.2.840.10008.5.1.4.1.1.7.4"}} << 1;
    QTest::newRow("dose screen") << test::Attributes{{"ImageType", "DERIVED|SECONDARY|SCREEN SAVE"}} << 1;
  }

  void holdsBackWhatMayHaveBurnedInText() {
    QFETCH(test::Attributes, changes);
    QFETCH(int, heldBack);
    ReviewFolder site;
    test::plantedCt(1, changes).write(site.path("1.dcm"));
    site.import("image,question,verdict\n1.dcm,Q?,wrong");
    QCOMPARE(writeBundle(site.workspace, site.path("out")).heldBack, heldBack);
    for (const auto* part : {"out/pictures", "out/dicom"})
      QCOMPARE(QFile::exists(site.path(part)), heldBack == 0);
    QCOMPARE(rowsOf(site.path("out/verdicts.csv")).size(), 1U);
  }

  void aMaskIsBlackAndTheRestIsAsItWas() {
    Site site;
    VERIFY_REFUSED(site.release({{70, 0, 5, 5}}), "outside the picture");
    site.release({{-3, 0, 13.5, 2}});
    QCOMPARE(writeBundle(site.workspace, site.path("out")).heldBack, 0);
    auto expected = test::noise(0);
    for (const int row : {0, 64}) std::fill_n(expected.pixels.begin() + row, 11, 0);
    const auto image = rowsOf(site.path("out/answers.csv")).back().cells["image"];
    QCOMPARE(PictureRequest{site.path("out/" + image)}.render().picture.pixels, expected.pixels);
  }

  void aMaskHoldsBackEveryFileWithThosePixels() {
    ReviewFolder site;
    const auto rendering = PictureRequest{test::plantedCt(1).write(site.path("1.dcm"))}.render();
    test::plantedCt(1, {{"InstanceNumber", "77"}}).write(site.path("copy.dcm"));
    site.import("image,question,verdict\n1.dcm,Q?,wrong\ncopy.dcm,Q?,wrong");
    Screening(site.workspace).release(rendering.name, rendering.picture, {{0, 0, 2, 2}});
    QCOMPARE(writeBundle(site.workspace, site.path("out")).pictures, 2);
    QVERIFY(!QFile::exists(site.path("out/dicom")));
  }

  void aFileThatIsGoneTakesItsPictureAndNotesWithIt() {
    Site site;
    QDir(site.path("Folderman")).removeRecursively();
    QCOMPARE(writeBundle(site.workspace, site.path("out")).heldBack, 3);
    QCOMPARE(rowsOf(site.path("out/verdicts.csv")).front().cells["note"], "[removed]");
  }

  void aSecondReadersVerdictsLandOnTheFirstsCases() {
    Site home;
    home.release({{0, 0, 8, 8}});
    writeBundle(home.workspace, home.path("out"));
    QCOMPARE(test::leaksUnder(home.path("out")), QByteArrayList());

    ReviewFolder away;
    QCOMPARE(importVerdicts(away.workspace, home.path("out"), "x").summary(),
             "Added 3 of 3 verdicts. New cases, in a queue of their own: 3.");
    QCOMPARE(away.verdicts()[0]["boxes"].dump(), "[[1,2,3,4]]");
    ReviewStore reviews(away.workspace);
    for (const int id : {1, 2, 3})
      reviews.record(reviews.read(id).subject, {.reviewer = "Ben", .opinion = {Outcome::Correct}});
    QCOMPARE(writeBundle(away.workspace, away.path("back")).heldBack, 0);

    const auto before = home.verdicts();
    QCOMPARE(importVerdicts(home.workspace, away.path("back/manifest.json"), "x").summary(),
             "Added 3 of 6 verdicts. Known already: 3.");
    QCOMPARE(importVerdicts(home.workspace, away.path("back/verdicts.csv"), "x").summary(),
             "Added 0 of 6 verdicts. Known already: 6.");
    const auto after = home.verdicts();
    for (const std::size_t index : {0, 1, 2}) {
      QCOMPARE(after[2 * index], before[index]);
      QCOMPARE(after[2 * index + 1]["image"], before[index]["image"]);
    }
    Ledger ledger;
    ledger.update(home.workspace);
    QCOMPARE(agreements(ledger).at(0).verdicts.cases(), 3);

    reviews.record(reviews.read(1).subject, {.reviewer = "Ben"});
    writeBundle(away.workspace, away.path("withdrawn"));
    importVerdicts(home.workspace, away.path("withdrawn"), "x");
    QCOMPARE(home.verdicts().size(), 5U);
  }

  void anUnjudgedAnswerIsJudgedAwayAndComesHomeToItsFile() {
    ReviewFolder home, away;
    const auto rendering = PictureRequest{test::plantedCt(1).write(home.path("1.dcm"))}.render();
    AnswerLog log(home.workspace);
    log.record({.askedAt = QDateTime::currentDateTimeUtc(),
                .picture = rendering.name,
                .question = "Q?",
                .model = "m",
                .candidates = {{"yes", "yes"}},
                .modelHash = "gone",
                .precision = "fp32",
                .pictureHash = log.keep(rendering.picture),
                .version = "1"});
    QCOMPARE(writeBundle(home.workspace, home.path("out")).withoutModel, 1);
    QCOMPARE(importVerdicts(away.workspace, home.path("out"), "x").queued, 1);
    QCOMPARE(importVerdicts(away.workspace, home.path("out"), "x").queued, 0);
    ReviewStore reviews(away.workspace);
    reviews.record(reviews.read(1).subject, {.reviewer = "Ben", .opinion = {Outcome::Wrong}});
    writeBundle(away.workspace, away.path("back"));
    importVerdicts(home.workspace, away.path("back"), "x");
    QCOMPARE(home.verdicts().at(0)["image"].get<QString>(), home.path("1.dcm"));
    QCOMPARE(home.verdicts().at(0)["model_answer"], "yes");
  }

  void twoSitesAccountsOfOneNameStayTwoReaders() {
    ReviewFolder home, away;
    test::plantedCt(1).write(home.path("1.dcm"));
    home.import("image,question,verdict,reviewer\n1.dcm,Q?,wrong," + usualReviewer());
    writeBundle(home.workspace, home.path("out"));
    importVerdicts(away.workspace, home.path("out"), "x");
    ReviewStore reviews(away.workspace);
    reviews.record(reviews.read(1).subject, {.reviewer = usualReviewer(), .opinion = {Outcome::Correct}});
    writeBundle(away.workspace, away.path("back"));
    importVerdicts(home.workspace, away.path("back"), "x");
    QCOMPARE(home.verdicts().size(), 2U);
  }

  void aDeidentifiedTableComesHomeWithItsEdits() {
    Site site;
    exportVerdicts(site.workspace, site.path("out.csv"));
    auto text = test::contentsOf(site.path("out.csv"));
    QCOMPARE(test::leaksIn(text), QByteArrayList());
    QCOMPARE(site.import(text).summary(), "Added 0 of 3 verdicts. Known already: 3.");
    QCOMPARE(site.import(text.replace("\"wrong\",\"no\"", "\"partly\",\"no\"")).summary(),
             "Added 1 of 3 verdicts. Known already: 2.");
    QCOMPARE(site.verdicts().size(), 3U);
    QCOMPARE(site.verdicts()[0]["verdict"], "partly");
    QCOMPARE(site.verdicts()[0]["note"], "Folderman KX4471902 is ill");
    ReviewFolder elsewhere;
    QCOMPARE(elsewhere.import(text).summary(), "Added 3 of 3 verdicts.");
  }

  void isADataSetThatKeepsItsSplits() {
    Site site;
    writeBundle(site.workspace, site.path("unsplit"));
    const auto unsplit = readDataset(site.path("unsplit"));
    QVERIFY(!unsplit.isSplit);
    QCOMPARE(unsplit.questions(Split::Training).size(), 2U);  // the PNG is held back
    ReviewFolder away;
    QCOMPARE(importVerdicts(away.workspace, site.path("unsplit"), "x").heldBack, 1);

    site.import(
        "image,question,verdict,right_answer,source_split\nFolderman/1.dcm,Where?,wrong,image left,test");
    freeze(site.workspace, "set", {});
    writeBundle(site.workspace, site.path("split"));
    const auto split = readDataset(site.path("split"));
    const auto questions = split.questions(Split::Test);
    QCOMPARE(questions.size(), 3U);  // the whole patient
    QCOMPARE(std::ranges::find(questions, "Where?", &Question::text)->sides, Sides::Image);
    QCOMPARE(questions[0].patient, unsplit.questions(Split::Training)[0].patient);
  }

  void pseudonymsDifferBetweenWorkspaces() {
    Site first, second;
    const auto patientAt = [](Site& site) {
      writeBundle(site.workspace, site.path("out"));
      return rowsOf(site.path("out/answers.csv")).front().cells["patient"];
    };
    QCOMPARE_NE(patientAt(first), patientAt(second));
  }

  void failuresAloneAreMarkedAsPickedByVerdict() {
    Site site;
    QCOMPARE(writeBundle(site.workspace, site.path("out"), {.filter = failuresOf({})}).verdicts, 2);
    QCOMPARE(rowsOf(site.path("out/verdicts.csv")).front().cells["picking"], "by verdict");
    VERIFY_REFUSED(writeBundle(site.workspace, site.path("none"), {{{Facet::Organ, {"ear"}}}}),
                   "Widen the filter");
  }

  void aFilterDoesNotMakeADisputedVerdictTheTruth() {
    Site site;
    ReviewStore reviews(site.workspace);
    reviews.record(reviews.read(1).subject, {.reviewer = "Ben", .opinion = {Outcome::Correct}});
    QCOMPARE(writeBundle(site.workspace, site.path("out"), {.filter = failuresOf({})}).verdicts, 1);
  }

  void aBundleCannotNameAFileOutsideItself() {
    Site site;
    ReviewFolder away;
    writeBundle(site.workspace, site.path("out"));
    const auto table = site.write("out/answers.jsonl", R"({"image": "../0.png", "question": "Q?"})");
    auto manifest = nlohmann::json::parse(test::contentsOf(site.path("out/manifest.json")));
    manifest["files"]["answers.jsonl"] = sha256(test::contentsOf(table).toStdString());
    site.write("out/manifest.json",
               R"({"radask_bundle": 1, "files": )" + QByteArray(manifest["files"].dump().c_str()) + '}');
    VERIFY_REFUSED(importVerdicts(away.workspace, site.path("out"), "x"), "not one of the bundle's pictures");
  }

  void replacesNothingAndLeavesNothingWhenStopped() {
    Site site;
    site.write("taken/.hidden", "mine");
    VERIFY_REFUSED(writeBundle(site.workspace, site.path("taken")), "never replaces");
    VERIFY_REFUSED(writeBundle(site.workspace, site.picture(0)), "never replaces");
    const auto stopAtTheEnd = [](const QString&, double done) {
      if (done == 1) throw Error("Stopped.");
    };
    VERIFY_REFUSED(writeBundle(site.workspace, site.path("new/out"), {}, stopAtTheEnd), "Stopped");
    QVERIFY(QDir(site.path("new")).isEmpty());
    const auto intrude = [&](const QString&, double) { site.write("new/out/notes.txt", "mine"); };
    VERIFY_REFUSED(writeBundle(site.workspace, site.path("new/out"), {}, intrude), "Name a new folder");
    QCOMPARE(QDir(site.path("new/out")).entryList(QDir::Files), QStringList{"notes.txt"});
  }

  void aDamagedBundleAddsNothing() {
    Site site;
    ReviewFolder away;
    writeBundle(site.workspace, site.path("out"));
    writePng(site.path("out/" + rowsOf(site.path("out/answers.csv")).front().cells["image"]), test::noise(5));
    VERIFY_REFUSED(importVerdicts(away.workspace, site.path("out"), "x"), "does not match");
    VERIFY_REFUSED(readDataset(site.path("out")), "does not match");
    QFile::remove(site.path("out/manifest.json"));
    VERIFY_REFUSED(importVerdicts(away.workspace, site.path("out"), "x"), "not a complete");
    QVERIFY(away.verdicts().empty());
  }
};

}  // namespace
}  // namespace radask

QTEST_MAIN(radask::BundleTest)
#include "bundle_test.moc"
