#include <rapidcheck.h>

#include "app/asking/answer_log.h"
#include "app/review/list_cells.h"
#include "app/review/review_store.h"
#include "app/tables/table_writer.h"
#include "tests/app/imaging/synthetic_dicom.h"
#include "tests/support/refusal_message.h"
#include "tests/support/review_folder.h"

namespace radask {
namespace {

using Record = nlohmann::ordered_json;
using test::ReviewFolder;

const QStringList awkwardNotes{"She said \"no\", twice; really",
                               "one\ntwo\n\nfour",
                               "左肺の影 ωμέγα שלום 🙂",
                               "<b>bold</b> &amp; <img src=x>",
                               "=SUM(A1:A9)",
                               "'=kept apostrophe",
                               "-5 mm\t@home",
                               "_x0041_ \x01"};

/// Without the one field that differs between workspaces.
std::vector<Record> portable(std::vector<Record> records) {
  for (auto& record : records) record.erase("kept_picture");
  return records;
}

void addVariedVerdicts(ReviewFolder& folder) {
  test::ctSlice(0, {{"PatientID", "MRN77"}}).write(folder.path("slice.dcm"));
  QString lines =
      R"({"image":"slice.dcm","question":"Which organ?","verdict":"wrong","right_answer":"=liver",)"
      R"("window":"lung","boxes":[[0,0.5,1,1.25],[1,1,1,1]],"cause":"my own","patient":"007",)"
      R"("first_answer":"spleen","model":"m","answer":"lung","confidence":0.123456789012345678,)"
      R"("withheld":"Too few examples.","picking":"random","reviewer":"Zoë"})";
  for (int row = 0; const auto& note : awkwardNotes) {
    const Record record{{"image", "0.png"},
                        {"question", QString("Q%1?").arg(row)},
                        {"verdict", outcomeNames.all()[row++ % 4]},
                        {"note", note}};
    lines += '\n' + QString::fromStdString(record.dump());
  }
  folder.import(lines);
}

class VerdictTablesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void exportThenImportGivesTheSameVerdicts_data() {
    QTest::addColumn<QString>("extension");
    for (const auto& extension : TableWriter::extensions.all())
      QTest::newRow(qPrintable(extension)) << extension;
  }

  void exportThenImportGivesTheSameVerdicts() {
    QFETCH(QString, extension);
    ReviewFolder here(1);
    addVariedVerdicts(here);
    const auto file = here.path("out." + extension);
    QCOMPARE(exportVerdicts(here.workspace, file, {.keepsIdentity = true}), 9);

    ReviewFolder there;
    QCOMPARE(importVerdicts(there.workspace, file, "other").summary(), "Added 9 of 9 verdicts.");
    QCOMPARE(portable(there.verdicts()), portable(here.verdicts()));
    for (int row = 0; row < awkwardNotes.size(); ++row)
      QCOMPARE(there.verdicts()[row + 1]["note"].get<QString>(), awkwardNotes[row]);
    for (auto* folder : {&here, &there}) {
      QCOMPARE(importVerdicts(folder->workspace, file, "other").summary(),
               "Added 0 of 9 verdicts. Known already: 9.");
    }
  }

  void verdictsOutliveTheirFiles() {
    ReviewFolder here(1);
    addVariedVerdicts(here);
    exportVerdicts(here.workspace, here.path("out.csv"), {.keepsIdentity = true});
    QFile::remove(here.path("slice.dcm"));
    writePng(here.picture(0), test::noise(9));
    ReviewFolder there;
    importVerdicts(there.workspace, here.path("out.csv"), "other");
    QCOMPARE(portable(there.verdicts()), portable(here.verdicts()));
    const auto pictureOf = [](ReviewFolder& folder) {
      return test::contentsOf(folder.verdicts()[1]["kept_picture"]);
    };
    QCOMPARE(pictureOf(there), pictureOf(here));
  }

  void aSpreadsheetFindsNoFormulaAndNoPatientId() {
    ReviewFolder folder(1);
    addVariedVerdicts(folder);
    exportVerdicts(folder.workspace, folder.path("out.csv"));
    const auto text = test::contentsOf(folder.path("out.csv"));
    QVERIFY(text.contains("\"'=SUM(A1:A9)") && text.contains("\"'=liver") && text.contains("\"'-5 mm"));
    QVERIFY(!text.contains("MRN77") && !text.contains("Doe"));
    VERIFY_REFUSED(exportVerdicts(folder.workspace, folder.path("out.doc")), ".xlsx");
  }

  void anyTextSurvivesAnyFormat() {
    const test::ScratchFolder folder;
    QVERIFY(rc::check([&] {
      const auto raw =
          *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a '=-@,;\t\n\"<&_x0\x02")));
      const auto text = QString::fromStdString(raw).trimmed();
      const auto path = folder.path("table." + TableWriter::extensions.all()[*rc::gen::inRange(0, 4)]);
      const Record record{{"key", 1}, {"text", text}};
      TableWriter table(path, record);
      table.add(record);
      table.save();
      RC_ASSERT(readTable(path, {"key", "text"}).at(0).cells["text"].toStdString() == text.toStdString());
    }));
  }

  void aBadRowIsNamedAndNothingIsImported_data() {
    QTest::addColumn<QString>("row");
    QTest::addColumn<QString>("cause");
    QTest::newRow("verdict") << "0.png,Q?,maybe" << "\"maybe\"";
    QTest::newRow("no question") << "0.png,,wrong" << "no question";
    QTest::newRow("missing image") << "gone.png,Q?,wrong" << "gone.png";
    QTest::newRow("frame") << "0.png,Q?,wrong,3" << "frame";
    QTest::newRow("window") << "0.png,Q?,wrong,,wide" << "not a window";
    QTest::newRow("boxes") << "0.png,Q?,wrong,,,1 2 3" << "boxes";
    QTest::newRow("long note") << "0.png,Q?,wrong,,,," + QString(40'000, 'x') << "Shorten";
  }

  void aBadRowIsNamedAndNothingIsImported() {
    QFETCH(QString, row);
    QFETCH(QString, cause);
    ReviewFolder folder(1);
    const auto table =
        "image,question,verdict,frame,window,boxes,note\n0.png,Fine?,correct\n\n" + row.toUtf8();
    const auto result = importVerdicts(folder.workspace, folder.write("table.csv", table), "ana");
    QCOMPARE(result.badRows.size(), 1U);
    const QString said = result.badRows[0].cause;
    QVERIFY2(said.contains("table.csv, line 4: ") && said.contains(cause), qPrintable(said));
    QVERIFY(folder.verdicts().empty());
  }

  void readsVerdictsAsPeopleTypeThem() {
    ReviewFolder folder(1);
    folder.import(
        "Image;Question;Verdict;Right answer;Cause;Answer\n0.png;A?; Partly Right ;Liver;Wrong_Side;x\n"
        "0.png;B?;CORRECT;;;CT");
    const auto verdicts = folder.verdicts();
    QCOMPARE(verdicts[0]["verdict"], "partly");
    QCOMPARE(verdicts[0]["cause"], "wrong side");
    QCOMPARE(verdicts[0]["reviewer"], "ana");
    QVERIFY(verdicts[0]["model_answer"].is_null());
    QCOMPARE(verdicts[1]["model_answer"], "CT");

    const QList<QRectF> one{{1, 2, 3.5, 4}};
    for (const auto* text :
         {"[[1,2,3.5,4]]", "[1, 2, 3.5, 4]", "1, 2, 3.5, 4;", R"([{"x":1,"y":2,"width":3.5,"height":4}])"})
      QCOMPARE(parseBoxes(text), one);
    QVERIFY(parseBoxes("[]").isEmpty());
    for (const auto* text : {"[[1,2,0,4]]", "[[1,2,3,\"4\"]]", "[[", "left lung"})
      VERIFY_REFUSED(parseBoxes(text), "boxes");
  }

  void aRowIsAboutTheAnswerThatWasRecorded() {
    ReviewFolder folder(1);
    const auto rendering = PictureRequest{folder.picture(0)}.render();
    AnswerLog log(folder.workspace);
    log.record({.askedAt = QDateTime::currentDateTime(),
                .picture = rendering.name,
                .question = "Which organ?",
                .model = "m",
                .candidates = {{"liver", "liver", 0.9}},
                .modelHash = "h",
                .precision = "fp32",
                .pictureHash = log.keep(rendering.picture),
                .version = "0"});
    folder.import("image,question,verdict\n0.png,Which organ?,correct");
    QCOMPARE(folder.verdicts()[0]["model_answer"], "liver");
    QCOMPARE(folder.verdicts()[0]["model"], "m");
  }

  void aChangeKeepsTheEarlierVerdict() {
    ReviewFolder folder(1);
    const QString first = "image,question,verdict,reviewed_at\n0.png,Q?,correct,2999-01-01T00:00:00Z";
    folder.import(first);
    exportVerdicts(folder.workspace, folder.path("out.csv"));
    const QString edited = test::contentsOf(folder.path("out.csv")).replace("\"correct\"", "\"wrong\"");
    QCOMPARE(folder.import(edited).rows[0].status, RowStatus::Added);
    QCOMPARE(folder.import(edited).rows[0].status, RowStatus::Known);
    QCOMPARE(folder.import(first).rows[0].status, RowStatus::Superseded);
    QCOMPARE(folder.verdicts().size(), 1U);
    QCOMPARE(folder.verdicts()[0]["verdict"], "wrong");

    const auto history = folder.verdicts({.withHistory = true});
    QCOMPARE(history.size(), 2U);
    QCOMPARE(history[0]["verdict"], "correct");
    ReviewFolder there;
    there.import(QString::fromStdString(history[1].dump() + '\n' + history[0].dump()));
    QCOMPARE(portable(there.verdicts()), portable(folder.verdicts()));
  }
};

}  // namespace
}  // namespace radask

QTEST_GUILESS_MAIN(radask::VerdictTablesTest)
#include "verdict_tables_test.moc"
