#include "app/review/analysis/analysis.h"

#include <QTest>

#include "app/review/analysis/agreement.h"
#include "app/review/known_answers.h"
#include "tests/support/review_folder.h"

namespace radask {
namespace {

using test::ReviewFolder;

Ledger ledgerOf(ReviewFolder& folder) {
  Ledger ledger;
  ledger.update(folder.workspace);
  return ledger;
}

QString barsOf(const Analysis& analysis, Chart chart) {
  QStringList bars;
  for (const auto& group : analysis.charts.at(chart))
    bars << QString("%1 %2/%3").arg(group.label).arg(group.tally.right).arg(group.tally.questions);
  return bars.join(", ");
}

const QString mixedVerdicts =
    R"(image,question,verdict,model_answer,confidence,right_answer,cause,modality,picking,candidates
0.png,Is there a pleural effusion?,correct,yes,0.95,,,CR,random
1.png,Is there any pleural effusion in this image?,wrong,no,0.91,,missed finding,DX,random
2.png,Is pleural effusion present?,correct,No,0.99,,,X-Ray,random
3.png,Is there a pleural effusion?,wrong,no,0.55,,Missed finding,CR
4.png,What modality is this?,partly,computed tomography,0.5,CT,,CT
5.png,Which organ is shown?,wrong,,,Kidneys,wrong anatomy,CT,,"[{""answer"":""liver"",""confidence"":0.4},{""answer"":""kidney"",""confidence"":0.3}]"
6.png,Where is the liver?,unanswerable,left,0.2,,,CT
7.png,Which organ is shown?,correct,,,heart,,CT,written)";

class AnalysisTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  /// From scipy.stats.binomtest(right, questions).proportion_ci(method="wilson"), SciPy 1.18.
  void intervalsMatchSciPy() {
    for (const auto& [tally, low, high] : {std::tuple(Tally{7, 0}, 0.0, 0.35433043506668743),
                                           {{7, 7}, 0.6456695649333126, 1.0},
                                           {{4, 3}, 0.30064184258240184, 0.9544127391902995},
                                           {{263, 81}, 0.2552885198782742, 0.36620957698280004},
                                           {{1000, 1}, 0.00017654637062607809, 0.0056425585979579355}}) {
      QCOMPARE_LT(std::abs(tally.interval()[0] - low), 1e-12);
      QCOMPARE_LT(std::abs(tally.interval()[1] - high), 1e-12);
    }
  }

  /// From sklearn.metrics.cohen_kappa_score, scikit-learn 1.10. A letter stands for a verdict.
  void kappaMatchesScikitLearn_data() {
    QTest::addColumn<QString>("first");
    QTest::addColumn<QString>("second");
    QTest::addColumn<double>("kappa");
    QTest::newRow("mixed") << "ccwwpuccwcwc" << "cwwwcuccpcwc" << 0.6;
    QTest::newRow("opposed") << "cwcw" << "wcwc" << -1.0;
    QTest::newRow("chance") << "cccc" << "ccww" << 0.0;
    QTest::newRow("same") << "cwpu" << "cwpu" << 1.0;
    QTest::newRow("undefined") << "cc" << "cc" << qQNaN();
  }

  void kappaMatchesScikitLearn() {
    QFETCH(QString, first);
    QFETCH(QString, second);
    ReviewFolder folder(1);
    QString table = "image,question,verdict,reviewer\n0.png,Unshared?,wrong,bo";
    for (const auto& [reviewer, letters] : {std::pair("bo", second), {"ana", first}}) {
      for (int row = 0; row < letters.size(); ++row)
        table += QString("\n0.png,Q%1?,%2,%3")
                     .arg(row)
                     .arg(outcomeNames.all()[QString("cwpu").indexOf(letters[row])], reviewer);
    }
    folder.import(table);
    const auto pairs = agreements(ledgerOf(folder));
    QCOMPARE(pairs.size(), 1U);
    QCOMPARE(pairs[0].first + pairs[0].second, "anabo");
    QTEST(pairs[0].verdicts.kappa().value_or(qQNaN()), "kappa");
  }

  void blindAnswersHaveTheirOwnKappa() {
    ReviewFolder folder(1);
    const QStringList ana{"CT", "ct", "MRI", "xray", "ct", "mri"};
    const QStringList bo{"ct.", "mri", "mri", "xray", "CT", "us"};
    QString table = "image,question,verdict,model_answer,right_answer,reviewer,first_answer";
    for (int row = 0; row < ana.size(); ++row)
      table += QString("\n0.png,Q%1?,correct,CT,,ana,%2\n0.png,Q%1?,wrong,CT,MRI,bo,%3")
                   .arg(row)
                   .arg(ana[row], bo[row]);
    folder.import(table);
    const auto ledger = ledgerOf(folder);
    QCOMPARE(agreements(ledger).at(0).firstAnswers.kappa().value(), 0.52);
    QCOMPARE(barsOf(analyse(ledger, {{Facet::Reviewer, {"ana"}}}, 9), Chart::SecondThought),
             "agreed from the start 3/6, changed to the model's answer 3/6");
  }

  void chartsCountWhatReviewersSaid() {
    ReviewFolder folder(8);
    folder.import(mixedVerdicts);
    const auto ledger = ledgerOf(folder);
    const auto analysis = analyse(ledger, {}, 9);
    QCOMPARE(std::pair(analysis.all.right, analysis.all.questions), std::pair(2, 6));
    QCOMPARE(std::pair(analysis.random.right, analysis.random.questions), std::pair(2, 3));
    QVERIFY(analysis.caveat().endsWith("are biased. Not counted: 1 unanswerable, 1 written by reviewers."));
    QCOMPARE(barsOf(analysis, Chart::QuestionType), "yes/no 2/4, modality 0/1, organ 0/1");
    QCOMPARE(barsOf(analysis, Chart::Modality), "X-ray 2/4, CT 0/2");
    QCOMPARE(barsOf(analysis, Chart::Cause), "missed finding 2/4, not stated 1/4, wrong anatomy 1/4");
    QCOMPARE(barsOf(analysis, Chart::Finding),
             "pleural effusion: sensitivity 1/3, pleural effusion: specificity 1/1");
    QCOMPARE(barsOf(analysis, Chart::Confusion),
             "said no, was yes 2/4, said computed tomography, was CT 1/4, said liver, was Kidneys 1/4");
    QCOMPARE(barsOf(analysis, Chart::Match),
             "exact match 2/6, miss 2/6, near miss: synonym 1/6, near miss: in the top three 1/6");
    QCOMPARE(barsOf(analysis, Chart::Confidence), "0.4 to 0.5 0/1, 0.5 to 0.6 0/2, 0.9 to 1.0 2/3");
    QCOMPARE_LT(std::abs(analysis.charts.at(Chart::Confidence).back().meanConfidence.value() - 0.95), 1e-6);

    QCOMPARE(casesOf(ledger, analysis.charts.at(Chart::Finding).front()), std::vector<qint64>({2, 4, 1}));
    QCOMPARE(casesOf(ledger, analysis.charts.at(Chart::Confusion).front()), std::vector<qint64>({2, 4}));
    QVERIFY(analyse(ledger, {{Facet::Picking, {"random"}}, {Facet::Modality, {"cr"}}}, 9).isUnbiased());
    QVERIFY(!analyse(ledger, {{Facet::Picking, {"random"}}, {Facet::Verdict, {"correct"}}}, 9).isUnbiased());
    QVERIFY(analyse(ledger, {{Facet::Organ, {"no such"}}}, 9).charts.empty());
  }

  void aDisputedCaseCountsOnlyOnceItIsSettled() {
    ReviewFolder folder(1);
    const QString header = "image,question,verdict,right_answer,reviewer,settles\n";
    const auto fileHash = PictureRequest{folder.picture(0)}.render().name.fileHash;
    folder.import(header +
                  "0.png,Where?,wrong,left,ana\n0.png,Where?,wrong,right,bo\n0.png,What?,wrong,Liver,ana\n0."
                  "png,What?,wrong,,bo");
    auto ledger = ledgerOf(folder);
    QCOMPARE(ledger.disputed().size(), 1U);
    QCOMPARE(analyse(ledger, {}, 9).all.questions, 1);
    QCOMPARE(confirmedAnswers(folder.workspace, fileHash).size(), 1U);

    QVERIFY(!ledger.update(folder.workspace));
    folder.import(header + "0.png,Where?,wrong,left,bo,true");
    QVERIFY(ledger.update(folder.workspace));
    QVERIFY(ledger.disputed().empty());
    QCOMPARE(analyse(ledger, {}, 9).all.questions, 2);
    QCOMPARE(ledger.entries().size(), ledgerOf(folder).entries().size());
    QCOMPARE(agreements(ledger).at(0).verdicts.cases(), 2);
    QCOMPARE(confirmedAnswers(folder.workspace, fileHash).at(0).answer, "patient's left (image right)");
  }

  void aWrongAnswerImpliesTheRightOneOnlyForYesOrNo() {
    const auto rightAnswer = [](const QString& question, Outcome outcome) {
      return rightAnswerOf({.question = question, .candidates = {{"Yes", "Yes"}}}, {outcome});
    };
    QCOMPARE(rightAnswer("Is the heart large?", Outcome::Wrong), "no");
    QCOMPARE(rightAnswer("Is the heart large?", Outcome::Partly), "");
    QCOMPARE(rightAnswer("Is it left or right?", Outcome::Wrong), "");
    QCOMPARE(rightAnswer("What is large?", Outcome::Wrong), "");
  }
};

}  // namespace
}  // namespace radask

QTEST_GUILESS_MAIN(radask::AnalysisTest)
#include "analysis_test.moc"
