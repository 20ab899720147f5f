#pragma once

#include <QFuture>
#include <QObject>

#include "app/review/queues/queue_store.h"
#include "app/review/reviewed_case.h"
#include "ui/review/desk/case_picture.h"

namespace radask::ui {

/// Cases to go through: a queue, or those behind a bar, or disagreements.
struct Walk {
  Queue queue;  // with no id if it is not a stored one
  std::vector<QueuedCase> cases;
  bool settles = false;  // its verdicts are rulings

  static Walk through(const QString& name, const std::vector<qint64>& caseIds, bool settles = false);
  [[nodiscard]] int size() const { return static_cast<int>(cases.size()); }
};

/// One reviewer's way through a walk. It moves on only when a verdict is on disk, and takes no command until
/// the next case shows: a key is always meant for the case on screen.
class ReviewSession : public QObject {
  Q_OBJECT

 public:
  ReviewSession(QString workspaceFolder, QString reviewer, Walk walk);

  /// At `position`, or else at the first case that is not done.
  void start(std::optional<int> position);
  /// Saves, and goes to the next case that is not done.
  void judge(const Opinion& opinion);
  /// Saves, and stays.
  void amend(const Opinion& opinion);
  /// Saves `amended` if there is one, and goes so many cases forward or back.
  void step(int cases, const std::optional<Opinion>& amended);
  /// Takes back the last verdict, and returns to its case.
  void undo();

  [[nodiscard]] const Walk& walk() const { return walk_; }
  [[nodiscard]] const QString& reviewer() const { return reviewer_; }
  /// From 0; the walk's size once all are done.
  [[nodiscard]] int position() const { return position_; }
  [[nodiscard]] bool hasCase() const { return shown_.subject.id != 0; }
  [[nodiscard]] const ReviewedCase& shownCase() const { return shown_; }
  [[nodiscard]] const CasePicture& picture() const { return picture_; }
  [[nodiscard]] Opinion opinion() const { return shown_.opinionOf(reviewer_, walk_.settles); }
  /// Whether the model's answer must stay hidden until the reader has given theirs.
  [[nodiscard]] bool isBlind() const;
  /// Other reviewers' verdicts would sway one that a queue is still waiting for.
  [[nodiscard]] bool showsOthers() const { return walk_.queue.id == 0 || walk_.cases[position_].isDone; }
  [[nodiscard]] bool canUndo() const { return !earlier_.empty(); }
  [[nodiscard]] bool isBusy() const { return isBusy_; }

 Q_SIGNALS:
  void shown();
  void failed(const QString& cause);

 private:
  struct Change {
    int position = 0;
    Verdict verdict;
    bool isDone = false;
  };

  [[nodiscard]] Change changeTo(const Opinion& opinion) const;
  [[nodiscard]] int nextToDo(int after) const;
  void go(int position, const std::optional<Change>& change = {}, const std::function<void()>& saved = {});
  QFuture<CasePicture> pictureAt(int position);

  QString workspaceFolder_;
  QString reviewer_;
  Walk walk_;
  int position_ = 0;
  ReviewedCase shown_;
  CasePicture picture_;
  std::map<int, QFuture<CasePicture>> pictures_;  // of the cases that can come next
  std::vector<Change> earlier_;                   // each undoes a verdict
  bool isBusy_ = false;
};

}  // namespace radask::ui
