// Times a day's work with the starter model, through the window and through the command line, at two sizes.

#include <opencv2/imgproc.hpp>

#include <QComboBox>
#include <QDirListing>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabWidget>

#include "app/asking/workspace_assistant.h"
#include "app/datasets/question.h"
#include "app/jobs/job_store.h"
#include "app/worded.h"
#include "app/workspace/workspace.h"
#include "inference/error.h"
#include "tests/app/imaging/synthetic_dicom.h"
#include "tests/bench/timing.h"
#include "tests/support/program.h"
#include "tests/support/scratch_folder.h"
#include "tests/ui/support/desk.h"
#include "ui/review/dialogs/queue_dialog.h"
#include "ui/search/result_grid.h"
#include "ui/search/search_page.h"
#include "ui/search/similar_strip.h"

using namespace radask;
using namespace radask::test;

namespace {

constexpr int patients = 10;
constexpr auto question = "Which organ is shown?";

/// For each feature, in the order met: milliseconds in the window and on the command line, small then large.
class Table {
 public:
  std::function<void(const QString&, const std::function<void()>&)> column(std::size_t place) {
    return [this, place](const QString& feature, const std::function<void()>& work) {
      if (!features_.contains(feature)) features_ << feature;
      const double taken = millisecondsOf(work);
      cells_[feature].at(place) =
          taken < 1000 ? fmt::format("{:.0f} ms", taken) : fmt::format("{:.1f} s", taken / 1000);
      std::cerr << fmt::format("{}: {}\n", feature, cells_[feature][place]);
    };
  }

  void print(int small) const {
    fmt::println("| | Window, {0} | Window, {1} | Command, {0} | Command, {1} |\n|---|---|---|---|---|",
                 small, 10 * small);
    for (const auto& feature : features_) {
      const auto& times = cells_.at(feature);
      fmt::println("| {} | {} | {} | {} | {} |", feature, times[0], times[1], times[2], times[3]);
    }
  }

 private:
  QStringList features_;
  std::map<QString, std::array<std::string, 4>> cells_;
};

using Timer = decltype(Table().column(0));

/// Real pictures as CT slices of 512 × 512, with a question and a verdict for each.
struct Cases : ScratchFolder {
  Cases(const QStringList& pictures, int slices) : count(slices) {
    QByteArray verdicts = "image,question,answer,verdict,right_answer\n", series = "image,question\n";
    for (int number = 0; number < count; ++number) {
      const auto patient = QByteArray::number(number % patients);
      auto slice = ctSlice(number, {{"SOPClassUID", "1.2.840.10008.5.1.4.1.1.2"},
                                    {"SOPInstanceUID", "2." + QByteArray::number(number)},
                                    {"Rows", "512"},
                                    {"Columns", "512"},
                                    {"PatientID", "MRN" + patient},
                                    {"StudyInstanceUID", "1." + patient},
                                    {"SeriesInstanceUID", "1." + patient + ".1"}});
      const auto picture = PictureRequest{pictures.at(number)}.render().picture;
      cv::Mat1b grey;
      cv::extractChannel(cv::Mat(picture.pixels).reshape(picture.channels, picture.height), grey, 0);
      cv::resize(grey, grey, {512, 512});
      slice.samples.assign(grey.begin(), grey.end());
      const auto row =
          slice.write(path(worded("scans/{}/{}.dcm", number % patients, number))).toUtf8() + ',' + question;
      verdicts += row + ",heart,wrong," + (cv::mean(grey)[0] > 60 ? "lung\n" : "brain\n");
      if (number % patients == 0) series += row + '\n';
    }
    write("verdicts.csv", verdicts);
    write("series.csv", series);
  }

  int count;
};

/// Looks less often as time passes, so that looking takes little from the work.
void await(const std::function<bool()>& condition) {
  for (int waitedMs = 0; !condition(); waitedMs += 1 + waitedMs / 50) {
    if (waitedMs > 600'000) throw Error("Waited in vain.");
    QTest::qWait(1 + waitedMs / 50);
  }
}

struct WindowDay {
  void hear(const QString& words) const {
    await([&] { return desk.says(words); });
  }

  void dismiss() {
    desk.click("OK");
    desk.activate();
  }

  void read() {
    hear("Model starter");
    time("Import the studies", [&] {
      desk.window.open({cases.path("scans")});
      hear(worded("{} added", cases.count));
    });
    await(
        [&] { return desk.viewport().stack() && desk.viewport().stack()->size() == cases.count / patients; });
    Desk::press(Qt::CTRL | Qt::Key_L);
    QTest::keyClicks(QApplication::focusWidget(), question);
    QTest::qWait(1500);  // as long as typing takes
    time("Answer", [&] {
      Desk::press(Qt::Key_Return);
      hear("Is it right?");
    });
    QTest::qWait(1000);
    time("Answer with a map", [&, before = desk.view().heat.map] {
      desk.ask("Which modality is this?");
      await([&] { return desk.view().heat.map && desk.view().heat.map != before; });
    });
    QTest::qWait(1000);
    time("Ask a series", [&] {
      desk.click("Ask the series");
      hear(worded("{0} of {0} slices scored", cases.count / patients));
    });
  }

  void search() {
    Desk::press(Qt::CTRL | Qt::Key_3);
    time("Index", [&] {
      desk.click("Index my studies");
      hear(worded("{} pictures in the index", cases.count));
    });
    const auto& page = desk.find<ui::SearchPage>();
    time("Search by words", [&] {
      page.findChild<QLineEdit*>()->setText("pleural effusion");
      QTest::keyClick(page.findChild<QLineEdit*>(), Qt::Key_Return);
      await([&] { return !page.findChild<ui::ResultGrid*>()->hits().empty(); });
    });
    Desk::press(Qt::CTRL | Qt::Key_1);
    const auto& hits = desk.find<ui::SimilarStrip>().findChild<ui::ResultGrid*>()->hits();
    await([&] { return !hits.empty(); });
    time("Similar cases", [&, before = hits.front().score] {
      desk.viewport().goTo(0);
      await([&] { return !hits.empty() && hits.front().score != before; });
    });
  }

  void review() {
    Desk::press(Qt::CTRL | Qt::Key_2);
    desk.click("Import");
    time("Import verdicts", [&] {
      desk.choosePath(cases.path("verdicts.csv"));
      hear(worded("Added {0} of {0}", cases.count));
    });
    dismiss();
    desk.click("New queue");
    for (auto* box : desk.find<ui::QueueDialog>().findChildren<QComboBox*>()) {
      if (box->isEditable()) box->setEditText(cases.path("verdicts.csv"));
      if (box->findText("A data set") >= 0) box->setCurrentText("A data set");
    }
    time("Rank a queue", [&] {
      desk.click("Make queue");
      await([&] { return desk.window.findChild<ui::QueueDialog*>() == nullptr; });
    });
    desk.activate();
    time("Analyse failures", [&] {
      desk.find<QTabWidget>("reviewTabs").setCurrentIndex(1);
      hear("% right of");
    });
    desk.click("Freeze");
    time("Freeze a set", [&] {
      QTest::keyClick(&desk.find<QLineEdit>("setName"), Qt::Key_Return);
      hear("Froze");
    });
    dismiss();
    desk.click("Export bundle");
    hear("none is held back");
    desk.find<QLineEdit>("bundleFolder").setText(cases.path("window-bundle"));
    time("Export a bundle", [&] {
      QTest::keyClick(&desk.find<QLineEdit>("bundleFolder"), Qt::Key_Return);
      hear("Pictures: ");
    });
    dismiss();
  }

  void train() {
    time("Plan a fine-tune", [&] {
      Desk::press(Qt::CTRL | Qt::Key_4);
      hear("GB of memory");
    });
    time("Fine-tune with Quick", [&] {
      desk.click("Start training");
      hear("Train fine-tune-1: Done");
    });
    time("Compare two models",
         [&] { await([&] { return JobStore(workspace).list().back().state == JobState::Done; }); });
  }

  void keepUp() {
    desk.trigger("Back up");
    time("Back up", [&] {
      desk.choosePath(cases.path("window.zip"));
      hear("not de-identified");
    });
    dismiss();
    desk.trigger("Remove a patient by ID");
    desk.find<QLineEdit>("removedPatientId").setText("MRN3");
    time("Forget a patient", [&] {
      desk.click("Find");
      desk.click("Remove for good");
      hear("Removed ");
    });
  }

  const Cases& cases;
  Timer time;
  Workspace workspace{cases.path("window")};
  WorkspaceAssistant assistant{{.workspace = workspace.path()}};
  Desk desk{assistant, workspace.path()};
};

void timeCommands(const Cases& cases, const Timer& time) {
  const Program radask{
      .workspace = cases.path("commands"), .folder = cases.path(), .threads = QThread::idealThreadCount()};
  const QString slice = "scans/0/0.dcm";
  const std::initializer_list<std::pair<QString, QStringList>> commands{
      {"Import the studies", {"import", "scans"}},
      {"Answer", {"ask", slice, question}},
      {"Answer with a map", {"ask", slice, question, "--heatmap", "map.png"}},
      {"Ask a series", {"ask", "--batch", "series.csv"}},
      {"Index", {"index"}},
      {"Search by words", {"search", "--text", "pleural effusion"}},
      {"Similar cases", {"search", "--image", slice}},
      {"Import verdicts", {"review", "import", "verdicts.csv"}},
      {"Rank a queue", {"review", "queue", "--dataset", "verdicts.csv"}},
      {"Analyse failures", {"review", "report"}},
      {"Freeze a set", {"review", "freeze", "set"}},
      {"Export a bundle", {"export", "bundle"}},
      {"Plan a fine-tune", {"train", "set", "--from", "starter", "--name", "tuned", "--dry-run"}},
      {"Fine-tune with Quick", {"train", "set", "--from", "starter", "--name", "tuned"}},
      {"Compare two models", {"model", "compare", "starter", "tuned", "set"}},
      {"Back up", {"backup", "commands.zip"}},
      {"Forget a patient", {"forget", "MRN3"}},
      {"Restore", {"restore", "commands.zip", "--replace"}},
      {"Evaluate on every slice", {"evaluate", "verdicts.csv"}}};
  for (const auto& [feature, arguments] : commands) time(feature, [&] { radask(arguments); });
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr
        << "Usage: feature_bench FOLDER SLICES\nFOLDER holds at least ten times SLICES JPEG pictures.\n";
    return 2;
  }
  const ui::Application application(argv);
  QStringList pictures;
  for (const auto& entry : QDirListing(argv[1], {"*.jpg"}, QDirListing::IteratorFlag::Recursive))
    pictures << entry.absoluteFilePath();
  pictures.sort();
  const int small = std::stoi(argv[2]);
  Table table;
  for (const std::size_t size : {0, 1}) {
    const Cases cases(pictures, size == 0 ? small : 10 * small);
    {
      WindowDay day{cases, table.column(size)};
      for (const auto part :
           {&WindowDay::read, &WindowDay::search, &WindowDay::review, &WindowDay::train, &WindowDay::keepUp})
        (day.*part)();
    }
    timeCommands(cases, table.column(2 + size));
  }
  table.print(small);
}
