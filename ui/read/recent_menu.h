#pragma once

#include <QMenu>

namespace radask::ui {

class Preferences;
struct StudyTree;

/// The series that were shown last. Only their numbers are remembered, so that a removed patient leaves no
/// name or path behind.
class RecentMenu : public QMenu {
  Q_OBJECT

 public:
  RecentMenu(const QString& workspaceFolder, Preferences& preferences, QWidget* parent);

  void remember(qint64 seriesId);

 Q_SIGNALS:
  void seriesChosen(qint64 seriesId);

 private:
  void list(const StudyTree& tree);
  void say(const QString& text);

  Preferences& preferences_;
};

}  // namespace radask::ui
