#include "app/privacy/redactor.h"

#include <rapidcheck.h>

#include <QTest>

namespace radask {
namespace {

Redactor informed() {
  Redactor redactor;
  for (const auto* name : {"Quixley^Zebulon^^Dr", "MÜLLER-OSTWALD^Jörg", "O'Brien^Ina", "White^Ray",
                           "CT^Abdomen", "Yamada^Tarou=山田^太郎", "Doe^Jane"})
    redactor.addName(QString::fromUtf8(name));
  for (const auto* id : {"KX-0044719", "12", "T12"}) redactor.addId(id);
  redactor.addPossibleName("baker");
  return redactor;
}

class RedactorTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void removesIdentity_data() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("expected");  // with # for the mark
    for (const auto& [text, expected] : std::vector<std::pair<const char*, const char*>>{
             {"Is zebulon QUIXLEY's liver normal?", "Is #'s liver normal?"},
             {"ZebulonQuixley, quixley_2", "#, #_2"},
             {"Joerg Mueller, or Ostwald", "# #, or #"},
             {"OBrien and O’Brien", "# and #"},
             {"Ray White has it, as has Doe", "# has it, as has #"},
             {"山田さんの肝臓", "#さんの肝臓"},
             {"kx 0044719, also 44719", "#, also #"},
             {"born 1961-03-17, 17.03.1961, 3/17/61 or 19610317", "born #, #, # or #"},
             {"on 17 March 1961, Mar 17th, 1961 or 17-MAR-1961", "on #, # or #"},
             {"see 1.2.826.0.1.368 from a.b@c.org", "see # from #"},
             {"ask Dr. Unheard", "ask #"},
             {"Baker cyst, or baker cyst, in Baker's knee", "Baker cyst, or baker cyst, in #'s knee"},
             {"Cannot read /data/Smith, John/a scan.dcm: it is empty", "Cannot read #: it is empty"},
             {R"(from C:\scans\Smith\1.png and smith.csv)", "from # and #"}})
      QTest::newRow(text) << QString::fromUtf8(text) << QString::fromUtf8(expected);
  }

  void removesIdentity() {
    QFETCH(QString, text);
    QFETCH(QString, expected);
    QCOMPARE(informed()(text), expected.replace('#', Redactor::mark));
  }

  void keepsRadiology() {
    for (const QString text :
         {"White matter lesion in a CT abdomen, not on the X-ray", "12 mm at T12, 3.5 x 2.1 x 4.0 cm",
          "L4/5 and/or L5/S1, window 1500/-600", "MR Angiography may show 0.1234567", "do we see it?"})
      QCOMPARE(informed()(text), text);
  }

  void aMessageKeepsItsFileName() {
    QCOMPARE(informed().keepingFileNames("Cannot read /data/Quixley.dcm"), "Cannot read …/[removed].dcm");
    QCOMPARE(informed().keepingFileNames("Cannot read /data/Smith J/7.dcm: it is empty"),
             "Cannot read …/7.dcm: it is empty");
  }

  void noNameSurvivesAndTheOriginalIsRecognised() {
    const auto redactor = informed();
    QVERIFY(rc::check([&] {
      const std::vector<std::string> pieces{"Quixley", "zebulon", "liver", "1961", "03", "/",
                                            "-",       ".",       "é",     "\n",   "KX"};
      QStringList words;
      for (const auto& piece : *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)))
        words << QString::fromStdString(piece);
      const auto text = words.join(*rc::gen::element(' ', '_', '/', ','));
      const auto redacted = redactor(text);
      RC_ASSERT(!redacted.contains("Quixley") && !redacted.contains("zebulon"));
      RC_ASSERT(Redactor::couldHaveMade(redacted, text));
      RC_ASSERT(!Redactor::couldHaveMade("edited " + redacted, text));
    }));
  }
};

}  // namespace
}  // namespace radask

QTEST_GUILESS_MAIN(radask::RedactorTest)
#include "redactor_test.moc"
