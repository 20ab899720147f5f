#include <csignal>

#include <sys/resource.h>

#include "app/asking/picture_files.h"
#include "app/jobs/running_job.h"
#include "app/jobs/training_job.h"
#include "app/jobs/worker.h"
#include "app/models/model_store.h"
#include "app/paths.h"
#include "app/workspace/schema.h"
#include "app/workspace/workspace.h"
#include "tests/support/refusal_message.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/tiny_model.h"

using namespace radask;

namespace {

constexpr int workerPatienceMs = 240'000;  // a worker gets only the time that other programs leave

}  // namespace

class JobsTest : public QObject {
  Q_OBJECT

  std::optional<test::ScratchFolder> folder_;
  std::optional<Workspace> workspace_;
  const JobOrder order_{"sum", "Add up", R"({"to": 3})"};

  JobStore jobs() { return JobStore(*workspace_); }
  QString stateOf(std::int64_t id) { return nameOf(jobs().find(id).state); }
  Job run(const JobWork& work) { return RunningJob(*workspace_, jobs().claimNew(order_)).run(work); }

  JobOrder training(const QString& name, int epochs) {
    return trainingOrder(*workspace_, {.datasets = {folder_->path("data.csv")},
                                       .name = name,
                                       .from = folder_->path("tiny"),
                                       .epochs = epochs,
                                       .runtime = {.threads = 1}});
  }

 private Q_SLOTS:
  void init() {
    workspace_.reset();
    folder_.emplace();
    workspace_.emplace(folder_->path("workspace"));
    test::writeTinyModel(toPath(folder_->path("tiny")));
    writePng(folder_->path("dark.png"), {2, 2, 1, {10, 20, 30, 40}});
    writePng(folder_->path("bright.png"), {2, 2, 1, {250, 240, 230, 220}});
    folder_->write("data.csv",
                   "image,question,answer\ndark.png,Which organ?,spleen\nbright.png,Which organ?,liver\n");
  }

  void cleanup() {
    for (const auto& job : jobs().list()) {
      if (job.isPending()) jobs().cancel(job.id);
    }
  }

  void theRowTellsProgressLogAndResult() {
    const auto job = run([&](RunningJob& running) {
      running.setStep(7);
      running.progress("Adding", 0.25);
      const auto seen = jobs().find(running.id());
      running.note((nameOf(seen.state) + ' ' + seen.progress.task).toStdString());
      return JobReport{{{"sum", running.request()["to"].get<int>() * 2}}, "Added up."};
    });
    QCOMPARE(job.state, JobState::Done);
    QCOMPARE(job.progress.step, 7);
    QCOMPARE(job.result, R"({"sum":6})");
    const auto log = jobs().log(job.id);
    QCOMPARE(log.at(0).text, "running Adding");
    QCOMPARE(jobs().log(job.id, log.at(0).id).at(0).text, "Added up.");
    VERIFY_REFUSED(jobs().claim(job.id), "done already");
    VERIFY_REFUSED(jobs().cancel(job.id), "ended already");
    jobs().remove(job.id);
    VERIFY_REFUSED(jobs().find(job.id), "no job");
  }

  void everyFailureHasItsReason() {
    QVERIFY(run([](auto&) -> JobReport { throw std::bad_alloc(); }).reason.startsWith("Out of memory"));
    const auto full = run([](auto&) -> JobReport {
      throw std::filesystem::filesystem_error("copy", std::make_error_code(std::errc::no_space_on_device));
    });
    QCOMPARE(full.state, JobState::Failed);
    QVERIFY(full.reason.startsWith("The disk is full"));
    QCOMPARE(run([](auto&) -> JobReport { throw Error("The loss diverged."); }).reason, "The loss diverged.");
  }

  void aCancelledJobStopsAndCanBeResumed() {
    const auto job = run([&](RunningJob& running) {
      jobs().cancel(running.id());
      running.progress("Adding", 0);
      return JobReport();
    });
    QCOMPARE(job.state, JobState::Cancelled);
    QVERIFY(!jobs().claimQueued(job.id));
    const auto resumed = RunningJob(*workspace_, jobs().claim(job.id)).run([](RunningJob& running) {
      running.progress("Adding", 0);
      return JobReport();
    });
    QCOMPARE(resumed.state, JobState::Done);
  }

  void aClaimExcludesOthersAndSilenceIsAStall() {
    std::optional claim = jobs().claimNew(order_);
    const auto id = claim->id;
    VERIFY_REFUSED(jobs().claim(id), "running already");
    VERIFY_REFUSED(jobs().remove(id), "has not ended");
    auto job = jobs().find(id);
    QCOMPARE(job.stallWarning(), "");
    job.heartbeat = job.heartbeat.addSecs(-600);
    QVERIFY(job.stallWarning().startsWith("No progress for 10 min"));
    claim.reset();
    QCOMPARE(stateOf(id), "interrupted");
  }

  void theWorkerGoesOnAfterAKilledJob() {
    const auto endless = runDetached(*workspace_, training("endless", 10'000));
    const auto unwanted = runDetached(*workspace_, training("unwanted", 1));
    const auto unknown = runDetached(*workspace_, order_);
    const auto last = runDetached(*workspace_, training("last", 1));
    VERIFY_REFUSED(training("last", 1), "already");
    jobs().cancel(unwanted);
    QTRY_COMPARE_WITH_TIMEOUT(stateOf(endless), "running", workerPatienceMs);
    QCOMPARE(stateOf(last), "queued");
    const auto process = static_cast<pid_t>(jobs().find(endless).process);
    QCOMPARE(getpriority(PRIO_PROCESS, process), 19);
    QCOMPARE(kill(process, SIGKILL), 0);

    QTRY_COMPARE_WITH_TIMEOUT(stateOf(last), "done", workerPatienceMs);
    QCOMPARE(stateOf(endless), "interrupted");
    QCOMPARE(stateOf(unwanted), "cancelled");
    QVERIFY(jobs().find(unknown).reason.contains("needs a newer radask"));
    QCOMPARE(ModelStore(*workspace_).list().back().name, "last");
    QCOMPARE(ModelStore(*workspace_).activeName(), "starter");
  }

  void anUnfinishedJobKeepsItsBaseModelAndItsData() {
    ModelStore models(*workspace_);
    models.add("base", [](const Path& folder) {
      test::writeTinyModel(folder);
      return nlohmann::json::object();
    });
    auto claim = jobs().claimNew(trainingOrder(
        *workspace_,
        {.datasets = {folder_->path("data.csv")}, .name = "new", .from = "base", .epochs = 10'000}));
    const auto id = claim.id;
    const JobListener cancelAtAStep{.onReport = [&](const JobReport& report) {
      if (report.record.contains("step")) jobs().cancel(id);
    }};
    QCOMPARE(RunningJob(*workspace_, std::move(claim), 1, cancelAtAStep).run(runTrainingJob).state,
             JobState::Cancelled);
    QVERIFY(jobs().folder(id).exists("checkpoint.safetensors"));
    VERIFY_REFUSED(models.remove("base"), "Job 1 (Train new) needs");
    folder_->write("data.csv",
                   "image,question,answer\ndark.png,Which organ?,liver\nbright.png,Which organ?,spleen\n");
    QVERIFY(RunningJob(*workspace_, jobs().claim(id), 1)
                .run(runTrainingJob)
                .reason.contains("data have changed"));
  }

  void aJobOfTheFirstReleaseResumes() {
    const nlohmann::json request{{"name", "old"},
                                 {"datasets", {folder_->path("data.csv")}},
                                 {"from", folder_->path("tiny")},
                                 {"preset", {{"training", {{"epochs", 2}, {"batchSize", 16}}}}},
                                 {"device", 0},
                                 {"precision", 0}};
    {
      auto database = QSqlDatabase::addDatabase("QSQLITE");
      database.setDatabaseName(folder_->path("old/workspace.sqlite"));
      QVERIFY(database.open());
      const auto insert =
          QString("INSERT INTO jobs (kind, state, request, step) VALUES ('train', 'running', '%1', 20)")
              .arg(request.dump().c_str());
      for (const auto& statement :
           migrations()[0] + migrations()[1] + QStringList{"PRAGMA user_version=2", insert})
        QVERIFY(QSqlQuery(database).exec(statement));
      database.close();
    }
    workspace_.emplace(folder_->path("old"));
    QCOMPARE(jobs().list().at(0).title, "Train old");
    QCOMPARE(stateOf(1), "interrupted");
    QCOMPARE(RunningJob(*workspace_, jobs().claim(1), 1).run(runTrainingJob).reason, "");
    QCOMPARE(ModelStore(*workspace_).list().back().name, "old");
  }
};

QTEST_GUILESS_MAIN(JobsTest)
#include "jobs_test.moc"
