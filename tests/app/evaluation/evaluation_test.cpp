#include <rapidcheck.h>

#include "app/asking/answerer.h"
#include "app/evaluation/comparison.h"
#include "app/paths.h"
#include "app/workspace/workspace.h"
#include "tests/support/pattern_picture.h"
#include "tests/support/refusal_message.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/shared_data.h"
#include "tests/support/tiny_model.h"

using namespace radask;

class EvaluationTest : public QObject {
  Q_OBJECT

  /// The second model fixes every one of `count` questions that are all alike.
  static Comparison allFixed(int count, Split split, Picking picking, Overlap overlap,
                             bool published = false) {
    const Dataset dataset{
        .splits = {{split, std::vector(count, Question{.answers = {"yes"}, .picking = picking})}}};
    const Evaluation before{.results = std::vector<QuestionResult>(count)};
    const Evaluation after{.results = std::vector(count, QuestionResult{.right = true, .overlap = overlap})};
    return compare(Exam::of(dataset, {}), published, {{{"old"}, {"new"}}}, {before, after});
  }

  static double guessed(const Exam& exam) {
    Tally tally;
    for (const auto& question : exam.questions) tally.count(exam.guess.isRightOn(question));
    return tally.accuracy().value();
  }

 private Q_SLOTS:
  void theExactTestAndTheIntervalMatchSciPy() {
    // scipy.stats.binomtest(fixed, fixed + broken).pvalue, version 1.18.1
    const std::vector<std::tuple<int, int, double>> cases{{1, 0, 1},
                                                          {5, 0, 0.0625},
                                                          {6, 0, 0.03125},
                                                          {3, 3, 1},
                                                          {12, 4, 0.076812744140625},
                                                          {4, 12, 0.076812744140625},
                                                          {60, 41, 0.07275700687752425},
                                                          {5200, 5000, 0.04878796312682234},
                                                          {1100, 0, 0}};
    for (const auto& [fixed, broken, expected] : cases)
      QCOMPARE_LT(std::abs(PairedTally{.fixed = fixed, .broken = broken}.pValue() - expected), 1e-9);
    QCOMPARE(PairedTally().pValue(), 1.0);
    QCOMPARE((Tally{263, 81}.interval()[0]), 0.2552885198782742);
    QCOMPARE((Tally{263, 81}.interval()[1]), 0.36620957698280004);
  }

  void whatIsFixedLessWhatIsBrokenIsTheGain() {
    QVERIFY(rc::check([](const std::vector<std::pair<bool, bool>>& outcomes) {
      PairedTally pair;
      PairedTally swapped;
      for (const auto& [first, second] : outcomes) {
        pair.count(first, second, false);
        swapped.count(second, first, false);
      }
      RC_ASSERT(pair.fixed - pair.broken == pair.second.right - pair.first.right);
      RC_ASSERT(pair.pValue() == swapped.pValue());
    }));
  }

  void onlyHeldOutCasesMakeTheVerdict() {
    using enum Picking;
    QVERIFY(allFixed(8, Split::Test, Random, Overlap::None).verdict().startsWith("new is better than old"));
    QVERIFY(allFixed(5, Split::Test, Random, Overlap::None).verdict().startsWith("Too few"));
    QCOMPARE(allFixed(8, Split::Test, Whole, Overlap::SamePicture, /*published=*/true).heldOut.fixed, 8);
    for (const auto& biased : {allFixed(200, Split::Test, ByVerdict, Overlap::None),
                               allFixed(200, Split::Test, LeastConfident, Overlap::None),
                               allFixed(200, Split::Validation, Random, Overlap::None),
                               allFixed(200, Split::Test, Whole, Overlap::SamePicture)}) {
      QCOMPARE(biased.all.fixed, 200);
      QVERIFY(biased.verdict().startsWith("Too few held-out cases to tell: 0"));
      QVERIFY(biased.cautions().at(0).startsWith("Not held out: 200 of 200"));
    }
  }

  void theBaselineLearnsFromTheTrainingSplit() {
    const auto asked = [](const char* text, const char* answer) {
      return Question{.text = text, .answers = {answer}};
    };
    const Dataset dataset{
        .splits = {{Split::Training, {asked("Organ?", "liver"), asked("Is it?", "no"), asked("So?", "No.")}},
                   {Split::Test,
                    {asked("organ", "Liver"), asked("New?", "no"), asked("Is it?", "yes"),
                     asked("Is it?", "yes")}}}};
    QCOMPARE(guessed(Exam::of(dataset, Split::Test)), 0.5);
    VERIFY_REFUSED(Exam::of(dataset, Split::Validation), "no questions in the split");
  }

  void theBaselineMatchesThePublicSetsKnownFigures() {
    const auto data = test::sharedPath("data");
    if (!std::filesystem::exists(data)) QSKIP("the public data sets are missing");
    // Those were scored with articles left in, which moves a question or two.
    for (const auto& [name, expected] :
         {std::pair{"vqa-rad", 0.333}, {"slake", 0.546}, {"vqa-med-2019", 0.378}})
      QCOMPARE_LT(std::abs(guessed(Exam::of(readDataset(fromPath(data / name)), Split::Test)) - expected),
                  0.003);
  }

  void aVerdictOnASideMeansThePatientsSide() {
    const test::ScratchFolder folder;
    test::writeTinyModel(toPath(folder.path("model")), {{"left", Sides::Image}, {"Left", Sides::Image}});
    test::writePattern(folder.path("kept.png"), 1);
    Workspace workspace(folder.path("workspace"));
    Answerer answerer(ModelStore(workspace).open(folder.path("model")), {.threads = 1});
    const PictureRequest kept{.path = folder.path("kept.png"), .layout = SideLayout::Facing};
    const Dataset dataset{
        .splits = {{Split::Test, {{kept, "Where?", {"right"}}, {kept, "Where?", {"left"}}}}}};
    const auto results = evaluate(answerer, Exam::of(dataset, {}), false, [](double) {}).results;
    QVERIFY(results[0].right && !results[1].right);
  }
};

QTEST_GUILESS_MAIN(EvaluationTest)
#include "evaluation_test.moc"
