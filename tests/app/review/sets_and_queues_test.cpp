#include <opencv2/imgproc.hpp>
#include <rapidcheck.h>

#include "app/datasets/frozen_sets.h"
#include "app/paths.h"
#include "app/review/freezing/freezing.h"
#include "app/review/freezing/split_assignment.h"
#include "app/review/queues/queue_making.h"
#include "app/review/review_store.h"
#include "app/studies/importing.h"
#include "tests/app/imaging/synthetic_dicom.h"
#include "tests/support/refusal_message.h"
#include "tests/support/review_folder.h"
#include "tests/support/tiny_model.h"

namespace radask {
namespace {

using test::ReviewFolder;

const QString header = "image,question,verdict,right_answer,patient\n";

/// One verdict on each picture. Every two pictures are one patient's.
QString corrections(int from, int until) {
  QString table = header;
  for (int number = from; number < until; ++number)
    table += QString("%1.png,Q%1?,wrong,liver,P%2\n").arg(number).arg(number / 2);
  return table;
}

QMap<QString, Split> splitsOf(ReviewFolder& folder, const QString& name) {
  QMap<QString, Split> byQuestion;
  for (const auto& [split, questions] : readDataset(folder.workspace, name).splits) {
    for (const auto& question : questions) byQuestion[question.text] = split;
  }
  return byQuestion;
}

Picture enlarged(const Picture& picture) {
  cv::Mat larger;
  cv::resize(cv::Mat(picture.pixels).reshape(1, picture.height), larger, {}, 3, 3, cv::INTER_NEAREST);
  return {larger.cols, larger.rows, 1, {larger.datastart, larger.dataend}};
}

/// Thirty pictures, a model, and a data set that asks about each.
struct QueueFolder : ReviewFolder {
  QueueFolder() : ReviewFolder(30) {
    test::writeTinyModel(toPath(path("tiny")));
    QString table = "image,question,answer,split\n";
    for (int number = 0; number < 30; ++number)
      table += QString("%1.png,Which organ is %1?,heart,test\n").arg(number);
    plan = {
        .source = DatasetSplit{write("data.csv", table.toUtf8())}, .mostCases = 10, .model = path("tiny")};
  }

  std::vector<Case> casesOf(const Queue& queue) {
    std::vector<Case> cases;
    for (const auto& each : QueueStore(workspace).cases(queue, "ana"))
      cases.push_back(ReviewStore(workspace).read(each.caseId).subject);
    return cases;
  }

  Queue make() { return makeQueue(workspace, plan).queue; }

  QueuePlan plan;
};

class SetsAndQueuesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void casesThatShareALinkNeverPartAndNoSplitChanges() {
    QVERIFY(rc::check([] {
      FixedSplits fixed;
      for (int round = 0; round < 3; ++round) {
        std::vector<QStringList> cases;
        for (const auto& [patient, picture] : *rc::gen::container<std::vector<std::pair<int, int>>>(
                 rc::gen::pair(rc::gen::inRange(0, 60), rc::gen::inRange(100, 300)))) {
          cases.push_back({QString::number(patient), QString::number(picture)});
        }
        const FixedSplits before = fixed;
        const auto splits = assignSplits(cases, fixed);
        for (const auto& [link, split] : before.asKeyValueRange()) RC_ASSERT(fixed.value(link) == split);
        for (std::size_t index = 0; index < cases.size(); ++index) {
          RC_ASSERT(round > 0 || splits[index].has_value());
          for (const auto& link : cases[index])
            RC_ASSERT(!splits[index] || fixed.value(link) == *splits[index]);
        }
      }
    }));
  }

  void aFewDozenCorrectionsFillEverySplitAndStayThere() {
    ReviewFolder folder(60);
    folder.import(corrections(0, 40));
    const std::map<Split, int> shares{{Split::Training, 28}, {Split::Validation, 6}, {Split::Test, 6}};
    QVERIFY(freeze(folder.workspace, "first", {}).counts == shares);
    const auto first = splitsOf(folder, "first");

    folder.import(corrections(40, 60) + "0.png,Q0?,wrong,spleen,P0");
    freeze(folder.workspace, "second", {});
    const auto second = splitsOf(folder, "second");
    QCOMPARE(second.size(), 60);
    for (const auto& [question, split] : first.asKeyValueRange()) QCOMPARE(second[question], split);
    for (int number = 0; number < 60; number += 2)
      QCOMPARE(second[QString("Q%1?").arg(number)], second[QString("Q%1?").arg(number + 1)]);

    QFile::remove(folder.picture(0));
    const auto kept = readDataset(folder.workspace, "first").questions(first["Q0?"]).front();
    QCOMPARE(kept.answers, QStringList("liver"));
    QVERIFY(kept.picture.render().picture.pixels == test::noise(0).pixels);
    QVERIFY(FrozenSets(folder.workspace).list().back().counts == shares);
    VERIFY_REFUSED(freeze(folder.workspace, "first", {}), "frozen already");
    VERIFY_REFUSED(freeze(folder.workspace, "../x", {}), "cannot name");
    VERIFY_REFUSED(readDataset(folder.workspace, "third"), "frozen set");
  }

  void copiesOfAPictureShareASplitAcrossSets() {
    ReviewFolder folder(20);
    QString originals = header;
    QString copies = header;
    for (int number = 0; number < 20; ++number) {
      writePng(folder.picture(100 + number), enlarged(test::noise(number)));
      originals += QString("%1.png,Q%1?,wrong,liver,A%1\n").arg(number);
      (number % 2 == 0 ? originals : copies) +=
          QString("%1.png,Copy %2?,wrong,liver,B%2\n").arg(100 + number).arg(number);
    }
    folder.import(originals);
    freeze(folder.workspace, "first", {});
    folder.import(copies);
    freeze(folder.workspace, "second", {});
    const auto splits = splitsOf(folder, "second");
    for (int number = 0; number < 20; ++number)
      QCOMPARE(splits[QString("Copy %1?").arg(number)], splits[QString("Q%1?").arg(number)]);

    // A training patient turns out to have a test patient's picture.
    const auto numberIn = [&](Split split) { return splits.key(split).chopped(1).section(' ', 1); };
    writePng(folder.picture(200), enlarged(enlarged(test::noise(numberIn(Split::Test).toInt()))));
    folder.import(header + "200.png,Between?,wrong,liver,A" + numberIn(Split::Training));
    for (const auto* name : {"third", "fourth"})
      QCOMPARE(freeze(folder.workspace, name, {}).betweenSplits, 1);
  }

  void aPatientIsKnownByHeaderOrByTable() {
    ReviewFolder folder(12);
    QString table = header;
    for (int number = 0; number < 12; ++number) {
      auto slice = test::ctSlice(0, {{"PatientID", "00" + QByteArray::number(number + 1)},
                                     {"Rows", "64"},
                                     {"Columns", "64"},
                                     {"ImageOrientationPatient", "0|1|0|0|0|-1"}});
      const auto pixels = test::noise(50 + number).pixels;
      slice.samples.assign(pixels.begin(), pixels.end());
      slice.write(folder.path(QString("%1.dcm").arg(number)));
      table += QString("%1.dcm,D%1,wrong,left,\n%1.png,P%1,wrong,left,%2\n").arg(number).arg(number + 1);
    }
    folder.import(table);
    QCOMPARE(freeze(folder.workspace, "set", {}).counts.at(Split::Test), 4);
    const auto splits = splitsOf(folder, "set");
    for (int number = 0; number < 12; ++number)
      QCOMPARE(splits[QString("D%1").arg(number)], splits[QString("P%1").arg(number)]);
    const auto dataset = readDataset(folder.workspace, "set");
    for (const auto& question : dataset.questions(Split::Test)) {
      QCOMPARE(question.picture.render().sides,
               question.text.startsWith('D') ? SideLayout::Unrelated : SideLayout::Facing);
    }
  }

  void aSetRecordsPickingAndWhoseSideIsMeant() {
    ReviewFolder folder(1);
    const QString sided =
        QString("`[{``answer``:``patient's right (image left)``,``label``:``Left``}]`").replace('`', '"');
    folder.import(
        "image,question,verdict,right_answer,picking,candidates\n0.png,Confirmed,correct,,random," + sided +
        "\n0.png,Typed,wrong,Left,random," + sided +
        "\n0.png,Spelled,wrong,image left,,\n0.png,Unknown,wrong,,,\n0.png,Hopeless,unanswerable,,,");
    const auto report = freeze(folder.workspace, "all", {});
    QCOMPARE(std::pair(report.withoutAnswer, report.unanswerable), std::pair(1, 1));
    const auto all = readDataset(folder.workspace, "all").splits.at(Split::Training);
    const auto facts = [](const Question& question) {
      return std::tuple(question.answers.front(), question.sides, question.picking);
    };
    QVERIFY(facts(all.at(0)) == std::tuple("Left", Sides::Image, Picking::Random));
    QVERIFY(facts(all.at(1)) == std::tuple("Left", Sides::Patient, Picking::Random));
    QVERIFY(facts(all.at(2)) == std::tuple("left", Sides::Image, Picking::ByHand));

    freeze(folder.workspace, "failures", failuresOf({}));
    QVERIFY(facts(readDataset(folder.workspace, "failures").splits.at(Split::Training).at(0)) ==
            std::tuple("Left", Sides::Patient, Picking::ByVerdict));
    VERIFY_REFUSED(freeze(folder.workspace, "none", {{Facet::Verdict, {"unanswerable"}}}),
                   "1 judged unanswerable");
  }

  void leastConfidentComeFirstAndOnlyOnce() {
    QueueFolder folder;
    const auto confidence = [](const Case& each) { return each.candidates.front().confidence; };
    const auto first = folder.casesOf(folder.make());
    QCOMPARE(first.size(), 10U);
    QVERIFY(std::ranges::is_sorted(first, {}, confidence));
    for (const auto& each : first)
      ReviewStore(folder.workspace).record(each, {.reviewer = "ana", .opinion = {Outcome::Wrong}});
    const auto second = folder.casesOf(folder.make());
    QCOMPARE_GT(second.front().id, first.back().id);
    QCOMPARE_GE(confidence(second.front()), confidence(first.back()));

    // They came from a test split, and the data set says what is right.
    QCOMPARE(freeze(folder.workspace, "set", {}).counts.at(Split::Test), 10);
    QCOMPARE(readDataset(folder.workspace, "set").splits.at(Split::Test).at(0).answers, QStringList("heart"));
  }

  void aRandomQueueSkipsNoCaseThatWasPickedByHand() {
    QueueFolder folder;
    folder.plan.order = Picking::Random;
    folder.plan.seed = 1;
    const auto cases = folder.casesOf(folder.make());
    ReviewStore reviews(folder.workspace);
    reviews.record(cases[0], {.reviewer = "ana", .opinion = {Outcome::Wrong}});
    reviews.record(cases[1], {.reviewer = "ana", .opinion = {Outcome::Wrong}, .picking = Picking::Random});
    const auto again = folder.make();
    const auto progress = QueueStore(folder.workspace).cases(again, "ana");
    QVERIFY(progress[0].caseId == cases[0].id && !progress[0].isDone && progress[1].isDone);
    QVERIFY(!QueueStore(folder.workspace).cases(again, "bo")[1].isDone);
    folder.plan.seed = 2;
    QVERIFY(!std::ranges::equal(folder.casesOf(folder.make()), cases, {}, &Case::id, &Case::id));
  }

  void disagreementsComeFirst() {
    QueueFolder folder;
    folder.plan.order = Picking::Disagreement;
    VERIFY_REFUSED(folder.make(), "second model");
    // With the same weights, the two differ just where the first gives the answer that is replaced.
    const auto listed = [&] {
      auto plan = folder.plan;
      plan.order = Picking::Listed;
      plan.mostCases = 30;
      return folder.casesOf(makeQueue(folder.workspace, plan).queue);
    }();
    std::vector<KnownAnswer> answers{{"yes"}, {"no"}, {"liver"}, {"lung"}, {"Upper Left", Sides::Image}};
    answers.at(listed.back().candidates.front().index) = {"spleen"};
    test::writeTinyModel(toPath(folder.plan.otherModel = folder.path("other")), answers);
    folder.plan.mostCases = 30;
    const auto cases = QueueStore(folder.workspace).cases(folder.make(), "ana");
    const auto differs = [](const QueuedCase& each) { return each.otherAnswer == "other: spleen"; };
    QVERIFY(differs(cases.front()) && std::ranges::is_partitioned(cases, differs));
  }

  void questionsRunOverStudiesPastAFileThatIsGone() {
    QueueFolder folder;
    VERIFY_REFUSED(makeQueue(folder.workspace, {}), "No questions have been asked");
    importPaths(folder.workspace, {folder.picture(0), folder.picture(1), folder.picture(2)}, ImportMode::Add,
                [](const ImportBatch&) { return true; });
    QFile::remove(folder.picture(1));
    folder.plan.source = QuestionsOnStudies{{"Which organ?", "Is it normal?"}};
    const auto [queue, failures] = makeQueue(folder.workspace, folder.plan);
    QCOMPARE(queue.size, 4);
    QVERIFY(failures.size() == 1 && failures.contains(folder.picture(1)));
  }
};

}  // namespace
}  // namespace radask

QTEST_GUILESS_MAIN(radask::SetsAndQueuesTest)
#include "sets_and_queues_test.moc"
