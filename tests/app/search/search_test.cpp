#include <rapidcheck.h>

#include "app/asking/picture_files.h"
#include "app/datasets/captions.h"
#include "app/jobs/running_job.h"
#include "app/paths.h"
#include "app/review/case_making.h"
#include "app/review/review_store.h"
#include "app/search/index_job.h"
#include "app/search/searcher.h"
#include "app/studies/library.h"
#include "app/studies/reports.h"
#include "app/workspace/workspace.h"
#include "inference/engine/engine.h"
#include "tests/app/imaging/synthetic_dicom.h"
#include "tests/support/refusal_message.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/tiny_search_model.h"

using namespace radask;

namespace {

constexpr Runtime runtime{Device::Cpu, Precision::Fp32, 1};

/// A workspace with files beside it, and a searcher that lasts, as the window's does.
struct Archive {
  explicit Archive(const Path& modelFolder) { use(modelFolder); }

  void use(const Path& modelFolder) {
    model = ModelFolder::read(modelFolder);
    engine.emplace(model, runtime);
  }

  QString png(const QString& name, int brightness) const {
    writePng(files.path(name), test::flatPicture(brightness));
    return files.path(name);
  }

  /// Three slices, imported.
  void addSeries(const QString& folder, const QByteArray& patient, const QByteArray& uid) {
    for (int slice = 0; slice < 3; ++slice) {
      test::ctSlice(
          slice,
          {{"PatientID", patient}, {"StudyInstanceUID", "1." + uid}, {"SeriesInstanceUID", "2." + uid}})
          .write(files.path(QString("%1/%2.dcm").arg(folder).arg(slice)));
    }
    import(folder);
  }

  void import(const QString& folder) {
    importPaths(workspace, {files.path(folder)}, ImportMode::Add, [](auto&) { return true; });
  }

  nlohmann::json index(QStringList sources = {}) {
    for (auto& source : sources) source = files.path() + '/' + source;
    const auto order = indexOrder(workspace, sources, fromPath(model.path), runtime);
    const auto job = RunningJob(workspace, JobStore(workspace).claimNew(order)).run(runIndexJob);
    return nlohmann::json::parse(job.result.toStdString());
  }

  QStringList find(const SearchRequest& request) {
    results = searcher.search(request);
    QStringList names;
    for (const auto& hit : results.hits) names << QDir(files.path()).relativeFilePath(hit.item.path);
    return names;
  }

  [[nodiscard]] SearchRequest like(const QString& name) const {
    return {.picture = std::make_shared<const Rendering>(PictureRequest{files.path(name)}.render())};
  }

  int rowsIn(const QString& table) {
    auto row = workspace.database().run("SELECT count(*) FROM " + table);
    return row.next() ? row.value(0).toInt() : -1;
  }

  test::ScratchFolder files;
  Workspace workspace{files.path("workspace")};
  ModelFolder model;
  std::optional<Engine> engine;
  Searcher searcher{workspace, [this](const ModelCall& call) { call(model, engine->retriever()); }};
  SearchResults results;
};

}  // namespace

class SearchTest : public QObject {
  Q_OBJECT

  test::ScratchFolder models_;
  Path searching_ = test::writeTinySearchModel(toPath(models_.path()));
  Path withoutHeads_ = toPath(models_.path("start"));
  std::optional<Archive> archive_;

  void indexCaptions() {
    archive_->png("a.png", 20);
    archive_->png("b.png", 60);
    archive_->png("c.png", 230);
    archive_->files.write(
        "cases.csv",
        "image,caption,split,patient,modality\na.png,dark,train,1,CT\nb.png,dark Pneumothoraces,test,1,MR\n"
        "c.png,\"bright, \"\"or\"\" near\",test,2,CT\n");
    QCOMPARE(archive_->index({"cases.csv"})["indexed"], 3);
  }

 private Q_SLOTS:
  void init() { archive_.emplace(searching_); }

  void findsPicturesByMeaningAndByLikeness() {
    auto& archive = *archive_;
    archive.png("in/dark.png", 20);
    archive.png("in/deep/bright.png", 230);
    archive.files.write("in/notes.md", "not an image");
    QCOMPARE(archive.index({"in"})["failed"], 0);
    QCOMPARE(archive.find({.text = "bright"}), QStringList({"in/deep/bright.png", "in/dark.png"}));
    QCOMPARE(archive.find({.text = "dark", .top = 1}), QStringList{"in/dark.png"});
    archive.png("query.png", 25);
    QCOMPARE(archive.find(archive.like("query.png")).front(), "in/dark.png");
    QVERIFY(archive.results.hits[0].score <= 1 &&
            archive.results.hits[0].score > archive.results.hits[1].score);
  }

  void aRegionIsSearchedAlone() {
    indexCaptions();
    writePng(archive_->files.path("halves.png"), {2, 1, 1, {20, 230}});
    auto request = archive_->like("halves.png");
    request.region = {0, 0, 0.5, 1};
    QCOMPARE(archive_->find(request).front(), "a.png");
    request.region = {0.5, 0, 0.5, 1};
    QCOMPARE(archive_->find(request).front(), "c.png");
    request.region = {2, 2, 1, 1};
    VERIFY_REFUSED(archive_->find(request), "outside the picture");
  }

  void captionsAreRankedForAPicture() {
    indexCaptions();
    archive_->png("query.png", 240);
    auto request = archive_->like("query.png");
    request.findsCaptions = true;
    QCOMPARE(archive_->find(request).front(), "c.png");
    QCOMPARE(archive_->results.hits[0].item.description.caption, "bright, \"or\" near");
  }

  void filtersNarrowAndATablesPatientIsLeftOut() {
    indexCaptions();
    QCOMPARE(archive_->find({.text = "dark", .filter = {.split = "test", .modality = "ct"}}),
             QStringList{"c.png"});
    QVERIFY(archive_->find({.text = "dark", .filter = {.source = "Studies"}}).isEmpty());
    QCOMPARE(archive_->results.index.modalities, QStringList({"CT", "MR"}));
    QCOMPARE(archive_->find(archive_->like("a.png")), QStringList{"c.png"});
  }

  void theFirstStageShowsBeforeTheSecond() {
    indexCaptions();
    std::vector<SearchStage> stages;
    const SearchRequest request{.text = "bright", .top = 2, .rerankDepth = 3};
    const auto results =
        archive_->searcher.search(request, {[&](const auto& first) { stages.push_back(first.stage); }});
    QCOMPARE(stages, std::vector{SearchStage::First});
    QCOMPARE(results.stage, SearchStage::Reranked);
    QCOMPARE(results.hits.size(), 2U);
    QVERIFY(results.hits[0].score >= results.hits[1].score);
    QCOMPARE(archive_->searcher.search(request, {.isCancelled = [] { return true; }}).stage,
             SearchStage::Only);
  }

  void wordsOfCaptionsCountUnlessSwitchedOff() {
    indexCaptions();
    const auto scoreOfB = [&](bool matchesWords) {
      const auto place =
          archive_->find({.text = "dark PNEUMOTHORÁCES", .matchesWords = matchesWords}).indexOf("b.png");
      return archive_->results.hits.at(place).score;
    };
    const double byImage = scoreOfB(false);
    QVERIFY(std::abs(scoreOfB(true) - (byImage + 0.6 * (1 - byImage))) < 1e-5);
  }

  void querySyntaxIsText() {
    indexCaptions();
    for (const auto* text :
         {"\"", "a AND", "NEAR(dark", "text:*", "-dark ^x", "'; DROP TABLE images; --", "%_\\", "{a b}"})
      QCOMPARE(archive_->find({.text = text}).size(), 3);
    QCOMPARE(matchWords(archive_->workspace, "NOT NEAR").items.size(), 1);
    QVERIFY(rc::check([&](const std::vector<char16_t>& letters) {
      const auto matches =
          matchWords(archive_->workspace, QString::fromUtf16(letters.data(), std::ssize(letters)) + " dark");
      RC_ASSERT(std::ranges::all_of(matches.items, [](float match) { return match > 0 && match <= 1; }));
    }));
  }

  void anEmptyIndexAndAnEmptyQuery() {
    QVERIFY(archive_->find({.text = "dark"}).isEmpty());
    QCOMPARE(archive_->results.index.searchable, 0);
    VERIFY_REFUSED(archive_->find({.text = " \t"}), "The query is empty");
    VERIFY_REFUSED(archive_->find({.text = QString(10'001, 'a')}), "over 10000 characters");
  }

  void indexingIsIncrementalAndFollowsTheFiles() {
    auto& archive = *archive_;
    archive.png("in/a.png", 20);
    archive.png("in/b.png", 30);
    QCOMPARE(archive.index({"in"})["indexed"], 2);
    QCOMPARE(archive.index({"in"})["indexed"], 0);
    QCOMPARE(archive.find({.text = "bright"}).size(), 2);

    QFile::remove(archive.files.path("in/a.png"));
    QCOMPARE(archive.find({.text = "bright"}), QStringList{"in/b.png"});
    QVERIFY(archive.results.notes.join(' ').contains("moved, deleted or changed: 1"));

    writePng(archive.files.path("in/b.png"), {64, 64, 1, std::vector<std::uint8_t>(4096, 240)});
    archive.png("in/c.png", 40);
    archive.files.write("in/damaged.png", test::contentsOf(archive.files.path("in/c.png")).first(40));
    const auto counts = archive.index({"in"});
    QCOMPARE(std::tuple(counts["indexed"], counts["removed"], counts["failed"], counts["total"]),
             std::tuple(2, 1, 1, 2));
    QCOMPARE(archive.find({.text = "bright"}), QStringList({"in/b.png", "in/c.png"}));
  }

  void aPlainListingKeepsCaptionsAndAnEditedTableReplacesThem() {
    indexCaptions();
    QCOMPARE(archive_->index({"b.png"})["known"], 1);
    QCOMPARE(matchWords(archive_->workspace, "pneumothoraces").items.size(), 1);
    archive_->files.write("cases.csv", "image,caption\nb.png,effusion\n");
    QCOMPARE(archive_->index({"cases.csv"})["total"], 3);
    QVERIFY(matchWords(archive_->workspace, "pneumothoraces").isEmpty());
    QCOMPARE(matchWords(archive_->workspace, "effusions").items.size(), 1);
  }

  void aCancelledJobGoesOnWhereItStopped() {
    auto& archive = *archive_;
    for (int index = 0; index < 100; ++index) archive.png(QString("in/%1.png").arg(index), index);
    JobStore jobs(archive.workspace);
    auto claim = jobs.claimNew(
        indexOrder(archive.workspace, {archive.files.path("in")}, fromPath(searching_), runtime));
    const auto id = claim.id;
    const JobListener stopper{[](const JobProgress& progress) {
      if (progress.fraction > 0.5) throw JobStopped();
    }};
    QCOMPARE(RunningJob(archive.workspace, std::move(claim), 0, stopper).run(runIndexJob).state,
             JobState::Cancelled);
    const int kept = archive.rowsIn("embeddings");
    QVERIFY(kept > 0);
    const auto resumed = RunningJob(archive.workspace, jobs.claim(id)).run(runIndexJob);
    QCOMPARE(nlohmann::json::parse(resumed.result.toStdString())["indexed"], 100 - kept);
  }

  void modelsNeverShareEmbeddings() {
    indexCaptions();
    archive_->use(withoutHeads_);
    QVERIFY(archive_->find(archive_->like("c.png")).isEmpty());
    QCOMPARE(archive_->results.index.ofOtherModels, 3);
    QCOMPARE(archive_->index()["indexed"], 3);
    archive_->png("query.png", 225);
    QCOMPARE(archive_->find(archive_->like("query.png")).front(), "c.png");
    QCOMPARE(archive_->find({.text = "pneumothoraces"}), QStringList{"b.png"});
    QVERIFY(archive_->results.notes.join(' ').contains("cannot embed text"));
    archive_->use(searching_);
    QCOMPARE(archive_->find({.text = "dark"}).size(), 3);
  }

  void aFineTuneOfTheAnswersKeepsTheIndex() {
    indexCaptions();
    auto run = test::tinySearchRun(toPath(archive_->files.path()));
    run.start = archive_->model;
    run.options.task = TaskKind::Answering;
    for (auto& example : run.set.training) example.answers = {example.picture % 2};
    run.set.validation.clear();
    const auto tuned = toPath(archive_->files.path("tuned/"));
    train(run, tuned);
    archive_->use(tuned);
    QCOMPARE(archive_->find({.text = "dark"}).size(), 3);
  }

  void studiesAreGroupedBySeriesWithoutTheSamePatient() {
    auto& archive = *archive_;
    archive.addSeries("own", "A", "1");
    archive.addSeries("prior", "A", "2");
    archive.addSeries("other", "B", "3");
    QCOMPARE(archive.index()["indexed"], 9);
    auto request = archive.like("own/0.dcm");
    QCOMPARE(archive.find(request), QStringList{"other/0.dcm"});
    request.filter.groupBySeries = false;
    QCOMPARE(archive.find(request).size(), 3);
    request.filter = {.includeSamePatient = true};
    QCOMPARE(archive.find(request).size(), 3);
  }

  void everyFrameOfAFileIsIndexed() {
    test::SyntheticDicom{.attributes = {{"NumberOfFrames", "2"}, {"Columns", "2"}}}.write(
        archive_->files.path("clip.dcm"));
    QCOMPARE(archive_->index({"clip.dcm"})["indexed"], 2);
    QCOMPARE(archive_->index({"clip.dcm"})["known"], 2);
  }

  void reportsAreMatchedAndAllGoesWithItsStudy() {
    auto& archive = *archive_;
    archive.addSeries("first", "A", "1");
    archive.addSeries("second", "B", "2");
    archive.index();
    attachReports(archive.workspace,
                  archive.files.write("reports.csv", "study_uid,report\n1.2,Splenic laceration\n"));
    QCOMPARE(archive.find({.text = "laceration"}), QStringList({"second/0.dcm", "first/0.dcm"}));

    QVERIFY(QDir(archive.files.path()).rename("second", "moved"));
    archive.import("moved");
    QCOMPARE(archive.find({.text = "laceration"}).front(), "moved/0.dcm");

    StudyLibrary library(archive.workspace);
    library.removeStudy(library.seriesOf(archive.files.path("moved/0.dcm")).value().studyId);
    QCOMPARE(archive.find({.text = "laceration"}), QStringList{"first/0.dcm"});
    QCOMPARE(archive.rowsIn("embeddings"), 3);
    QCOMPARE(archive.rowsIn("search_words"), 0);
  }

  void aVerdictIsMatchedUntilItIsWithdrawn() {
    indexCaptions();
    auto& workspace = archive_->workspace;
    const auto subject =
        withQuestion(caseAbout(workspace, *archive_->like("c.png").picture), {.text = "Which organ?"});
    ReviewStore reviews(workspace);
    reviews.record(
        subject,
        {.reviewer = "R",
         .opinion = {.outcome = Outcome::Wrong, .rightAnswer = "spleen", .note = "motion artefact"}});
    QCOMPARE(matchWords(workspace, "artefact").items.size(), 1);
    QCOMPARE(archive_->find({.text = "bright spleen"}).front(), "c.png");
    QCOMPARE(archive_->results.hits[0].answers.at(0).answer, "spleen");
    reviews.record(subject, {.reviewer = "R"});
    QVERIFY(matchWords(workspace, "artefact spleen").isEmpty());
  }

  void publishedCollectionsAreRead() {
    auto& archive = *archive_;
    archive.png("roco/test/radiology/images/R1.jpg", 1);
    archive.files.write("roco/test/radiology/captions.txt",
                        "\xEF\xBB\xBFR1\t Chest  film\r\nR2\t Never downloaded\r\n\r\n");
    for (const auto* part : {"roco", "roco/test", "roco/test/radiology"}) {
      const auto dataset = readCaptions(archive.workspace, archive.files.path(part));
      QCOMPARE(dataset.questions(Split::Test).size(), 1U);
      QCOMPARE(dataset.questions(Split::Test)[0].text, "Chest film");
    }
    archive.png("medicat/release/figures/ab_1.png", 1);
    const auto list = archive.files.write(
        "medicat/release/s2_full_figures_x.jsonl",
        R"({"pdf_hash": "ab", "fig_uri": "1.png", "s2_caption": "A CT", "s2orc_caption": null})");
    QCOMPARE(
        readCaptions(archive.workspace, archive.files.path("medicat")).questions(Split::Training)[0].text,
        "A CT");
    writeFile(toPath(list), "\n[1]\n");
    VERIFY_REFUSED(readCaptions(archive.workspace, archive.files.path("medicat")), "line 2");
  }

  void questionsBecomeSentencesAndKnownAnswers() {
    auto& archive = *archive_;
    archive.png("a.png", 1);
    const auto table = archive.files.write("qa.csv",
                                           "image,question,answer\na.png,Plane?,axial\na.png,Is there a "
                                           "mass?,no\na.png,Any fluid?,Yes\na.png,Organ?,liver\n");
    QCOMPARE(readCaptions(archive.workspace, table).questions(Split::Training)[0].text, "axial, liver");
    archive.index({"qa.csv"});
    archive.find({.text = "liver"});
    QCOMPARE(archive.results.hits.at(0).answers.size(), 4U);
    QVERIFY(matchWords(archive.workspace, "mass").isEmpty());
    QVERIFY(!matchWords(archive.workspace, "fluid").isEmpty());
  }
};

QTEST_GUILESS_MAIN(SearchTest)
#include "search_test.moc"
