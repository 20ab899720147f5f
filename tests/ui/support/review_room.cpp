#include "tests/ui/support/review_room.h"

#include "app/review/case_making.h"
#include "app/review/review_store.h"
#include "app/workspace/workspace.h"
#include "ui/review/desk/review_desk.h"

namespace radask::test {

Queue writeQueue(Workspace& workspace, const QStringList& pictures, int count, Queue queue) {
  std::vector<Case> subjects;
  for (const auto& path : pictures) subjects.push_back(caseAbout(workspace, PictureRequest{path}.render()));
  workspace.database().transaction([&] {
    std::vector<QueuedCase> cases;
    for (int number = 0; number < count; ++number) {
      const Answer answer{.question = QString("Question %1?").arg(number),
                          .model = "scripted",
                          .candidates = {{"liver", "liver", 0.8, 7}, {"spleen", "spleen", 0.15, 3}},
                          .modelHash = "scripted"};
      cases.push_back({ReviewStore(workspace).add(withAnswer(subjects[number % subjects.size()], answer))});
    }
    queue = QueueStore(workspace).add(queue, cases);
  });
  return queue;
}

ReviewRoom::ReviewRoom(Assistant& assistant, const QString& workspace) : Desk(assistant, workspace) {
  press(Qt::CTRL | Qt::Key_2);
}

const ui::ReviewSession& ReviewRoom::session() const {
  const auto& desk = find<ui::ReviewDesk>();
  waitUntil([&] { return desk.session() != nullptr && !desk.session()->isBusy(); });
  return *desk.session();
}

void ReviewRoom::key(const QKeySequence& keys) const {
  std::ignore = session();
  press(keys);
  std::ignore = session();
}

void ReviewRoom::type(const QString& text) { QTest::keyClicks(QApplication::focusWidget(), text); }

}  // namespace radask::test
