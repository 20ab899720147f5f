#include "ui/read/recent_menu.h"

#include "ui/preferences.h"
#include "ui/studies/in_workspace.h"
#include "ui/studies/study_tree.h"
#include "ui/when_done.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

RecentMenu::RecentMenu(const QString& workspaceFolder, Preferences& preferences, QWidget* parent)
    : QMenu(tr("Recent"), parent), preferences_(preferences) {
  connect(this, &QMenu::aboutToShow, this, [this, workspaceFolder] {
    say("…");
    const auto read = [](Workspace& workspace) { return readStudyTree(StudyLibrary(workspace), {}); };
    whenDone(inWorkspace(workspaceFolder, read), this, std::bind_front(&RecentMenu::list, this),
             std::bind_front(&RecentMenu::say, this));
  });
}

void RecentMenu::remember(qint64 seriesId) {
  constexpr int most = 10;
  auto recent = preferences_.recentSeries();
  if (seriesId == 0 || recent.startsWith(seriesId)) return;
  recent.removeAll(seriesId);
  recent.prepend(seriesId);
  preferences_.setRecentSeries(recent.mid(0, most));
}

void RecentMenu::list(const StudyTree& tree) {
  clear();
  for (const qint64 id : preferences_.recentSeries()) {
    QStringList titles;
    for (int place = tree.places.value({Level::Series, id}); place != 0; place = tree.nodes[place].parent) {
      const StudyNode& node = tree.nodes[place];
      titles.prepend((preferences_.namesHidden() ? node.anonymous : node.caption).title);
    }
    if (!titles.isEmpty())
      addAction(joined(titles).replace('&', "&&"), this, [this, id] { Q_EMIT seriesChosen(id); });
  }
  if (isEmpty()) say(tr("Series that you open are listed here"));
}

void RecentMenu::say(const QString& text) {
  clear();
  addAction(text)->setEnabled(false);
}

}  // namespace radask::ui
