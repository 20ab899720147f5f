// Times asking and dragging in the real window, before and while a worker trains.

#include <iostream>

#include <QElapsedTimer>

#include "app/asking/workspace_assistant.h"
#include "app/datasets/dataset.h"
#include "app/format.h"
#include "app/jobs/training_order.h"
#include "app/jobs/worker.h"
#include "app/workspace/workspace.h"
#include "tests/ui/support/desk.h"

using namespace radask;
using namespace radask::test;

namespace {

constexpr int repeats = 15;

/// A pause before each repeat lets the worker take every core again, as it would between a user's actions.
void timeRepeats(std::string_view what, const std::function<void(int repeat)>& work) {
  std::vector<double> times;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    QTest::qWait(400);
    QElapsedTimer timer;
    timer.start();
    work(repeat);
    times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
  }
  std::ranges::sort(times);
  std::cout << fmt::format("  {:<24}{:7.1f} ms median, {:.1f} ms at worst\n", what, times[repeats / 2],
                           times.back());
}

void timeUse(Desk& desk, Assistant& assistant, std::span<const Question> questions) {
  std::vector<SharedRendering> pictures;
  for (const auto& question : questions)
    pictures.push_back(std::make_shared<Rendering>(question.picture.render()));
  timeRepeats("Answer, new picture", [&](int repeat) {
    assistant.ask(pictures[repeat], "Which organ is shown?").waitForFinished();
  });
  timeRepeats("Answer, same picture",
              [&](int) { assistant.ask(pictures.back(), "What modality is this?").waitForFinished(); });
  timeRepeats("Window and level", [&](int repeat) {
    desk.drag(Qt::LeftButton, {200, 200}, {repeat % 2 == 0 ? 230.0 : 170.0, 200});
    std::ignore = desk.framebuffer();
  });
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "Usage: training_bench TABLE PRESET\nThe table's first 30 training questions need different "
                 "images.\n";
    return 2;
  }
  const ui::Application application(argv);
  const QTemporaryDir folder;
  Workspace workspace(folder.path());
  const auto dataset = readDataset(argv[1]);
  const auto questions = dataset.questions(Split::Training);
  if (std::ssize(questions) < 2L * repeats) return 2;
  WorkspaceAssistant assistant({.workspace = folder.path()});
  Desk desk(assistant, folder.path());
  desk.open(questions.front().picture.path);
  waitUntil([&] { return desk.says("Model starter"); });
  std::cout << "Idle\n";
  timeUse(desk, assistant, questions.first(repeats));

  JobStore jobs(workspace);
  const auto job = runDetached(workspace, trainingOrder(workspace, {.datasets = {argv[1]},
                                                                    .name = "bench",
                                                                    .from = "starter",
                                                                    .preset = argv[2],
                                                                    .epochs = 1000,
                                                                    .settings = {{"views", "1"}}}));
  const auto stop = qScopeGuard([&] {
    jobs.cancel(job);
    waitUntil([&] { return !jobs.find(job).isPending(); });
  });
  waitUntil([&] { return jobs.find(job).progress.step > 0; });
  const int before = jobs.find(job).progress.step;
  std::cout << "While training\n";
  timeUse(desk, assistant, questions.subspan(repeats, repeats));
  std::cout << fmt::format("The worker made {} steps meanwhile.\n", jobs.find(job).progress.step - before);
}
