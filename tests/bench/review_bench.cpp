// Times the Review page, from an input until its effect has been drawn.

#include <iostream>
#include <random>

#include <fmt/format.h>

#include <QComboBox>
#include <QElapsedTimer>
#include <QOpenGLWidget>
#include <QTabWidget>

#include "tests/support/review_folder.h"
#include "tests/ui/support/review_room.h"
#include "ui/review/analysis/analysis_tab.h"
#include "ui/review/desk/case_view.h"
#include "ui/widgets/bar_chart.h"
#include "ui/widgets/thumbnail_grid.h"

using namespace radask;
using namespace radask::test;

namespace {

constexpr int pictures = 200;
constexpr int largePictures = 20;

QString variedVerdicts(int count) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): runs must repeat
  const auto any = [&](const QStringList& words) {
    return words[static_cast<qsizetype>(random() % words.size())];
  };
  const auto answer = [&] { return QString("answer %1").arg(random() % 300); };
  QString table = "image\tquestion\tverdict\tright_answer\tcause\tmodality\torgan\tmodel\tcandidates\n";
  for (int row = 0; row < count; ++row) {
    const bool isClosed = row % 2 == 0;
    const QString verdict = any({"correct", "correct", "correct", "wrong", "partly"});
    QStringList candidates;
    for (int place = 0; place < 5; ++place) {
      candidates << QString(R"({"answer":"%1","confidence":0.%2})")
                        .arg(isClosed ? any({"yes", "no"}) : answer())
                        .arg(random() % 100);
    }
    table +=
        QStringList{
            QString("%1.png").arg(row / 2 % pictures),
            QString(isClosed ? "Is there finding %1?" : "Which organ is at %1?").arg(row / 2 / pictures),
            verdict,
            verdict == "correct" || isClosed ? QString() : answer(),
            verdict == "correct" ? QString() : any({usualCauses.begin(), usualCauses.end()}),
            any({"CT", "MR", "CR"}),
            any({"chest", "head", "abdomen", "pelvis"}),
            "scripted",
            '[' + candidates.join(',') + "]\n"}
            .join('\t');
  }
  return table;
}

/// From `act` until `sender` signals.
template <typename Sender, typename Signal>
double timeUntil(
    const Sender& sender, Signal signal, const std::function<void()>& act,
    const std::function<bool()>& done = [] { return true; }) {
  QEventLoop loop;
  QObject::connect(&sender, signal, &loop, [&] {
    if (done()) loop.quit();
  });
  QElapsedTimer timer;
  timer.start();
  act();
  loop.exec();
  QApplication::processEvents();  // paints
  return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

void report(std::string_view what, int runs, const std::function<double(int run)>& time) {
  std::vector<double> times;
  times.reserve(runs);
  for (int run = 0; run < runs; ++run) times.push_back(time(run));
  std::ranges::sort(times);
  std::cout << fmt::format("{:<44}{:8.1f} ms median, {:.1f} ms longest\n", what, times[times.size() / 2],
                           times.back());
}

void timeQueue(const ReviewRoom& room) {
  const auto& canvas = *room.find<ui::CaseView>().findChild<QOpenGLWidget*>();
  const auto& session = room.session();
  report("Verdict saved and next case drawn", largePictures - 1, [&](int run) {
    QTest::qWait(400);  // a quick reader
    return timeUntil(
        canvas, &QOpenGLWidget::frameSwapped, [] { Desk::press(Qt::Key_C); },
        [&] { return session.position() > run && room.find<ui::CaseView>().image().isDrawn(); });
  });
}

void timeAnalysis(const ReviewRoom& room) {
  auto& tab = room.find<ui::AnalysisTab>();
  const auto timeCharts = [&](const std::function<void()>& act) {
    return timeUntil(tab, &ui::AnalysisTab::analysed, act);
  };
  auto& tabs = room.find<QTabWidget>("reviewTabs");
  report("Analysis, first opened", 1,
         [&](int /*run*/) { return timeCharts([&] { tabs.setCurrentWidget(&tab); }); });
  report("Analysis, after one more verdict", 5, [&](int /*run*/) {
    tabs.setCurrentIndex(0);
    room.key(Qt::Key_Left);
    room.key(Qt::Key_X);
    return timeCharts([&] { tabs.setCurrentWidget(&tab); });
  });
  report("A filter changed, charts drawn", 40, [&](int run) {
    return timeCharts([&] { tab.findChild<QComboBox*>("modality")->setCurrentIndex((run + 1) % 4); });
  });
  auto& bars = room.find<ui::BarChart>("question_type");
  report("A bar clicked, first thumbnail drawn", 20, [&](int run) {
    QTest::qWait(300);
    return timeUntil(*tab.findChild<ui::ThumbnailGrid*>()->model(), &QAbstractItemModel::dataChanged,
                     [&] { QTest::mouseClick(&bars, Qt::LeftButton, {}, bars.rowRect(run % 2).center()); });
  });
}

}  // namespace

int main(int argc, char** argv) {
  const int verdicts = argc == 2 ? QByteArray(argv[1]).toInt() : 0;
  if (verdicts <= 0) {
    std::cerr << "Usage: review_bench VERDICTS\n";
    return 2;
  }
  const ui::Application application(argv);
  ReviewFolder folder(pictures);
  const QString table = variedVerdicts(verdicts);
  report("Import", 1, [&](int /*run*/) {
    QElapsedTimer timer;
    timer.start();
    folder.import(table);
    return static_cast<double>(timer.elapsed());
  });
  QStringList large;
  for (int number = pictures; number < pictures + largePictures; ++number) {
    writePng(large.emplace_back(folder.picture(number)), noise(number, 3000));
  }
  writeQueue(folder.workspace, large, largePictures);

  ScriptedAssistant assistant;
  const ReviewRoom room(assistant, folder.workspace.path());
  timeQueue(room);
  timeAnalysis(room);
}
