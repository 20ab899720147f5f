#include "app/tables/table.h"

#include <rapidcheck.h>

#include "app/tables/delimited_text.h"
#include "tests/support/refusal_message.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/zip_writer.h"

namespace radask {
namespace {

using Cells = QMap<QString, QString>;

rc::Gen<std::string> awkwardText() {
  return rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab ,;\t\n\"{")));
}

QByteArray sheet(const QByteArray& rows) {
  return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>";
}

class TableTest : public QObject {
  Q_OBJECT

  test::ScratchFolder folder_;

  std::vector<TableRow> read(const QByteArray& bytes) {
    return readTable(folder_.write("table", bytes), {"image", "question"});
  }

  QString workbook(const QByteArray& secondSheet) {
    return test::writeZip(
        folder_.path("book"),
        {{"xl/workbook.xml",
          R"(<workbook xmlns:r="r"><sheets><sheet r:id="1"/><sheet r:id="2"/></sheets></workbook>)"},
         {"xl/_rels/workbook.xml.rels",
          R"(<Relationships><Relationship Id="1" Target="notes.xml"/><Relationship Id="2" Target="/xl/data.xml"/>
             <Relationship Id="3" Type="r/sharedStrings" Target="strings.xml"/></Relationships>)"},
         {"xl/strings.xml",
          R"(<sst><si><t>Report</t></si><si><r><t>No </t></r><r><rPr><b/></rPr><t>mass</t></r>
                               <rPh><t>guide</t></rPh><r><t>._x000D_&#10;End</t></r></si></sst>)"},
         {"xl/notes.xml", sheet(R"(<row><c t="inlineStr"><is><t>Notes</t></is></c></row>)")},
         {"xl/data.xml", secondSheet}});
  }

 private Q_SLOTS:
  void readsEverySpelling_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<int>("line");
    const auto row = [](const char* name, const QByteArray& bytes, int line) {
      QTest::newRow(name) << bytes << line;
    };
    row("comma", "image,question\né.png,\"Left, or right?\"\n", 2);
    row("semicolon", "image;question\né.png;Left, or right?", 2);
    row("tab", "image\tquestion\né.png\tLeft, or right?\n", 2);
    row("Windows", "\xEF\xBB\xBFImage;QUESTION;\r\né.png;Left, or right?;\r\n", 2);
    row("old Mac", "image;question\ré.png;Left, or right?\r", 2);
    row("UTF-16",
        QStringEncoder(QStringEncoder::Utf16LE,
                       QStringEncoder::Flag::WriteBom)(u"image\tquestion\r\né.png\tLeft, or right?"),
        2);
    row("typed spaces", " image , question\n é.png , \"Left, or right?\" \n", 2);
    row("title and gaps", "Cases, 2024\n\nimage;question\n;\né.png;Left, or right?\n\nimage;question\n", 5);
    row("JSON Lines", "\n{\"Image\": \"é.png\", \"question\": \" Left, or right?\"}\r\n{}\n", 2);
  }

  void readsEverySpelling() {
    QFETCH(QByteArray, bytes);
    const auto rows = read(bytes);
    QCOMPARE(rows.size(), 1U);
    QCOMPARE(rows[0].cells, (Cells{{"image", "é.png"}, {"question", "Left, or right?"}}));
    QTEST(rows[0].line, "line");
  }

  void refusesWhatItWouldMisread_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("words");
    const auto row = [](const char* words, const QByteArray& bytes) {
      QTest::newRow(words) << bytes << words;
    };
    row("columns it needs: image, question", "image,answer\na,b");
    row("line 2: there are more cells", "image,question\na,Left, or right?");
    row("line 4: a quote is never closed", "image,question\na,\"two\nlines\"\nb,\"open");
    row("two columns named image", "image,question,Image\na,b,c");
    row("CSV UTF-8", "image,question\n\xE9.png,b");
    row("line 2: not an object", "{\"image\": 1, \"question\": 2}\n[]");
    row("no field named question", "{\"image\": 1}");
  }

  void refusesWhatItWouldMisread() {
    QFETCH(QByteArray, bytes);
    QFETCH(QString, words);
    VERIFY_REFUSED(read(bytes), words);
  }

  void givesJsonValuesAsText() {
    const auto rows =
        read(R"({"image": 202401150001, "question": null, "rightAnswer": true, "boxes": [[0.5, 1]]})");
    QCOMPARE(
        rows.at(0).cells,
        (Cells{
            {"image", "202401150001"}, {"question", ""}, {"right_answer", "true"}, {"boxes", "[[0.5,1]]"}}));
  }

  void readsTheFirstSheetThatHasTheColumns() {
    const auto path = workbook(sheet(R"(
        <row r="2"><c r="B2" t="s"><v>0</v></c><c r="D2" t="inlineStr"><is><t>Accession</t></is></c></row>
        <row r="5"><c r="B5" t="s"><v>1</v></c><c r="D5"><v>2.02401150001E+11</v></c></row>
        <row><c/><c t="str"><f>A1</f><v>Formula</v></c><c/><c><v>0.10000000000000001</v></c></row>)"));
    const auto rows = readTable(path, {"report"});
    QCOMPARE(rows.size(), 2U);
    QCOMPARE(rows[0].cells, (Cells{{"report", "No mass.\nEnd"}, {"accession", "202401150001"}}));
    QCOMPARE(rows[1].cells, (Cells{{"report", "Formula"}, {"accession", "0.1"}}));
    QCOMPARE(rows[1].line, 6);
  }

  void refusesDamagedWorkbooks() {
    VERIFY_REFUSED(readTable(workbook("<worksheet><row><c t='s'><v>0</v></c></row><row"), {"report"}),
                   "not a sound");
    VERIFY_REFUSED(readTable(workbook(sheet("<row><c t='s'><v>9</v></c></row>")), {"report"}), "not a sound");
  }

  void refusesMissingAndHugeFiles() {
    VERIFY_REFUSED(readTable(folder_.path("absent.csv"), {}), "absent.csv");
    const auto huge = folder_.write("huge.csv", {});
    QVERIFY(QFile::resize(huge, (256 << 20) + 1));
    VERIFY_REFUSED(readTable(huge, {}), "limit of 256 MiB");
  }

  void quotedCellsComeBackUnchanged() {
    QVERIFY(rc::check([] {
      using Row = std::vector<std::string>;
      const auto rows = *rc::gen::scale(0.2, rc::gen::container<std::vector<Row>>(
                                                 rc::gen::nonEmpty(rc::gen::container<Row>(awkwardText()))));
      const QChar delimiter = *rc::gen::element(',', ';', '\t');
      QString text;
      QList<QStringList> written;
      for (const auto& row : rows) {
        auto& cells = written.emplace_back();
        for (const auto& cell : row) cells << QString::fromStdString(cell);
        text += '"' +
                QStringList(cells).replaceInStrings("\"", "\"\"").join(QString("\"%1\"").arg(delimiter)) +
                "\"\r\n";
      }
      tables::DelimitedText grid("table", text, delimiter);
      QList<QStringList> parsed;
      while (const auto row = grid.nextRow()) parsed << row->cells;
      RC_ASSERT_FALSE(static_cast<bool>(parsed != written));
    }));
  }

  void anyTextGivesOrderedRowsOrAnError() {
    QVERIFY(rc::check([this] {
      const auto body = QByteArray::fromStdString(*awkwardText());
      try {
        int line = 1;
        for (const auto& row : read("image,question\n" + body)) {
          RC_ASSERT(row.line > std::exchange(line, row.line));
          RC_ASSERT(row.line <= 2 + body.count('\n'));
        }
      } catch (const Error& error) {
        RC_ASSERT(QString(error.what()).contains(", line "));
      }
    }));
  }
};

}  // namespace
}  // namespace radask

QTEST_GUILESS_MAIN(radask::TableTest)
#include "table_test.moc"
