#include <rapidcheck.h>

#include "app/datasets/fingerprint.h"
#include "app/datasets/scoring.h"
#include "app/datasets/training_data.h"
#include "app/paths.h"
#include "tests/support/pattern_picture.h"
#include "tests/support/refusal_message.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/shared_data.h"

using namespace radask;
using test::writePattern;

class DatasetsTest : public QObject {
  Q_OBJECT

  static TrainingData assemble(const std::vector<Dataset>& datasets) {
    return assembleTrainingData(datasets, {}, [](double) {});
  }

 private Q_SLOTS:
  void scoresByTheUsualConventions() {
    QVERIFY(isRight("X-Ray", {"ct", "x ray"}));
    QVERIFY(isRight("The liver.", {"liver"}));
    QVERIFY(isRight("two", {"2"}));
    QVERIFY(!isRight("3.5 cm", {"35 cm"}));
    QVERIFY(!isRight("<5 cm", {">5 cm"}));
    QVERIFY(!isRight("+", {"-"}));
    QCOMPARE(bleu("left lung", {"Left Lung"}), 1.0);
    QCOMPARE(bleu("lung lung", {"left lung"}), 0.5);
    QCOMPARE(bleu("lung", {"heart", "left lung"}), std::exp(-1.0));
    // As NLTK's sentence_bleu gives them.
    QCOMPARE(bleu("mr - flair", {"mr - t2 weighted"}), 0.47768754038252614);
    QCOMPARE(bleu("ct with iv contrast", {"ct noncontrast"}), 0.25);
    QCOMPARE(bleu("the the cat", {"the cat sat on the mat"}), 0.36787944117144233);
    QCOMPARE(bleu("lung lung lung", {"lung, mediastinum, pleura"}), 0.0);
  }

  void caseAndSpacingNeverChangeAScore() {
    QVERIFY(rc::check([] {
      const auto text = QString::fromStdString(*rc::gen::container<std::string>(rc::gen::inRange(' ', '~')));
      RC_ASSERT(isRight(' ' + text.toUpper().replace(' ', "  "), {text}));
    }));
  }

  void readsSlakeInEnglishWithItsSides() {
    const test::ScratchFolder folder;
    folder.write("imgs/a/source.jpg", {});
    folder.write("train.json", R"([
      {"img_name": "a/source.jpg", "q_lang": "en", "question": "Where is the liver?", "answer": "Left", "answer_type": "OPEN"},
      {"img_name": "a/source.jpg", "q_lang": "zh", "question": "肝", "answer": "左", "answer_type": "OPEN"},
      {"img_name": "a/source.jpg", "q_lang": "en", "question": "Which lobe is it?", "answer": "Left", "answer_type": "CLOSED"}])");
    const auto questions = readDataset(folder.path()).splits.at(Split::Training);
    QCOMPARE(questions.size(), 2U);
    QCOMPARE(questions[0].picture.path, folder.path("imgs/a/source.jpg"));
    QCOMPARE(questions[0].sides, Sides::Image);
    QCOMPARE(questions[1].sides, Sides::Patient);
  }

  void readsVqaRadsNumbersAndStraySpaces() {
    const test::ScratchFolder folder;
    folder.write("VQA_RAD Dataset Public.json",
                 R"([{"image_name": "a.jpg", "question": "How many?", "answer": 4,
                                                    "answer_type": "CLOSED ", "phrase_type": "test_para"}])");
    const auto question = readDataset(folder.path()).splits.at(Split::Test).at(0);
    QCOMPARE(question.answers, QStringList("4"));
    QVERIFY(question.closed);
  }

  void readsVqaMedsAlternatives() {
    const test::ScratchFolder folder;
    const auto* name = "VQAMed2019Test/VQAMed2019_Test_Questions_w_Ref_Answers.txt";
    folder.write(name, "pic1|organ|what organ?|skull#spine\r\n\r\n");
    const auto question = readDataset(folder.path()).splits.at(Split::Test).at(0);
    QCOMPARE(question.answers, QStringList({"skull", "spine"}));
    QCOMPARE(question.category, "organ");
    folder.write(name, "pic1|what organ?");
    VERIFY_REFUSED(readDataset(folder.path()), "line 1");
  }

  void publicSetsHaveTheirPublishedSizes() {
    const auto data = test::sharedPath("data");
    if (!std::filesystem::exists(data)) QSKIP("the public data sets are missing");
    const auto sizes = [&](const char* name) {
      std::vector<std::size_t> counts;
      for (const auto& [split, questions] : readDataset(fromPath(data / name)).splits)
        counts.push_back(questions.size());
      return counts;
    };
    QCOMPARE(sizes("slake"), (std::vector<std::size_t>{4919, 1053, 1061}));
    QCOMPARE(sizes("vqa-rad"), (std::vector<std::size_t>{3064, 451}));
    QCOMPARE(sizes("vqa-med-2019"), (std::vector<std::size_t>{12792, 2000, 500}));
  }

  void testPicturesAndTestAnswersStayOutOfTraining() {
    const test::ScratchFolder folder;
    for (const unsigned seed : {1, 2, 3}) writePattern(folder.path(QString("%1.png").arg(seed)), seed);
    writePattern(folder.path("3-larger.png"), 3, 2);
    const auto first = readDataset(folder.write("first.csv",
                                                "image,question,answer,split\n"
                                                "1.png,Is it?,Yes,train\n1.png,Is it not?,yes.,train\n"
                                                "2.png,Is it?,no,train\n2.png,What?,unseen,test\n"
                                                "3.png,What?,leaked,train\n1.png,Is it so?,YES,val\n"));
    const auto second =
        readDataset(folder.write("second.csv", "image,question,answer,split\n3-larger.png,What?,x,test\n"));
    const auto data = assemble({first, second});
    QCOMPARE(data.answers, (std::vector<KnownAnswer>{{"Yes"}, {"no"}}));
    QCOMPARE(data.set.training.size(), 3U);
    QCOMPARE(data.set.validation.at(0).answers, std::vector{0});
    QCOMPARE(data.sources[0].leftOutPictures, 1);
  }

  void leaksAreNamedAndAModelRemembersItsAncestorsPictures() {
    const test::ScratchFolder folder;
    for (const unsigned seed : {1, 2, 3, 4}) writePattern(folder.path(QString("%1.png").arg(seed)), seed);
    writePattern(folder.path("1-larger.png"), 1, 2);
    const auto parent = assemble({readDataset(
        folder.write("parent.csv", "image,question,answer\n1.png,Is it?,yes\n2.png,Is it?,no\n"))});
    QCOMPARE(parent.leaks, QStringList());
    parent.trained.write(toPath(folder.path()));

    const auto table = folder.write(
        "child.csv",
        "image,question,answer,split,patient\n3.png,Is it?,yes,train,A\n3.png,What?,new,train,A\n"
        "3.png,Is it so?,yes,val,A\n1-larger.png,Is it?,no,test,B\n4.png,Is it?,no,test,C\n");
    const auto child = assembleTrainingData(
        {readDataset(table)}, {"parent", parent.answers, TrainedPictures::read(toPath(folder.path()))},
        [](double) {});
    QCOMPARE(child.newAnswers, QStringList("new"));
    QCOMPARE(child.leaks.size(), 3);
    QVERIFY(child.leaks[0].startsWith("1 of 1 validation patients"));
    QVERIFY(child.leaks[1].contains("this run, among 1 validation pictures of child.csv: 1 with the same"));
    QVERIFY(child.leaks[2].contains("parent, among 2 test pictures of child.csv: 1 with the same"));
    const auto overlap = [&](const char* name) {
      return child.trained.overlapWith(fingerprint(PictureRequest{folder.path(name)}.render().picture));
    };
    QCOMPARE(overlap("2.png"), Overlap::SamePicture);
    QCOMPARE(overlap("3.png"), Overlap::SamePicture);
    QCOMPARE(overlap("4.png"), Overlap::None);
    QVERIFY(child.trained.isComplete());
    QVERIFY(!TrainedPictures::read(toPath(folder.path("no record"))).isComplete());
  }

  void uselessDataAreExplained() {
    const test::ScratchFolder folder;
    writePattern(folder.path("1.png"), 1);
    const auto table = [&](const QByteArray& rows) {
      return assemble({readDataset(folder.write("data.csv", "image,question,answer,split\n" + rows))});
    };
    VERIFY_REFUSED(table("1.png,Is it?,yes,\n"), "same answer");
    VERIFY_REFUSED(table("1.png,Is it?,yes,test\n"), "no training questions");
    VERIFY_REFUSED(table("gone.png,Is it?,yes,\n"), "gone.png");
    VERIFY_REFUSED(table("1.png,Is it?,,\n"), "line 2: there is no answer");
    VERIFY_REFUSED(table("1.png,Is it?,yes,later\n"), "\"later\"");
    VERIFY_REFUSED(readDataset(folder.path()), "does not hold SLAKE");
  }
};

QTEST_GUILESS_MAIN(DatasetsTest)
#include "datasets_test.moc"
