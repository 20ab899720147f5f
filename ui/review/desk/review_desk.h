#pragma once

#include <QWidget>

#include "ui/review/desk/review_session.h"

class QLabel;
class QToolBar;

namespace radask::ui {

class CasePanel;
class CaseView;
class ErrorBanner;
class ReviewContext;

/// One case at a time, and the keys that judge it.
class ReviewDesk : public QWidget {
  Q_OBJECT

 public:
  explicit ReviewDesk(ReviewContext& context);

  /// Starts at `position`, or else at the first case that is not done.
  void begin(Walk walk, std::optional<int> position = {});
  /// Ends the walk, and shows a notice in its place.
  void clear(const QString& notice);
  void report(const QString& cause);

  /// Null while there is no walk.
  [[nodiscard]] const ReviewSession* session() const { return session_; }

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  QToolBar* addCommands();
  void display();
  void explain(std::optional<int> candidate);
  void judge(Outcome outcome);
  void step(int cases);
  void keepDraft();
  [[nodiscard]] Opinion draft() const;
  [[nodiscard]] std::optional<Opinion> changedDraft() const;
  [[nodiscard]] bool hasCase() const { return session_ != nullptr && session_->hasCase(); }

  ReviewContext& context_;
  ReviewSession* session_ = nullptr;
  Opinion untouched_;  // the draft as it was first shown
  ErrorBanner* banner_;
  CaseView* view_;
  CasePanel* panel_;
  QLabel* progress_;
  QToolBar* commands_ = nullptr;
  QAction* undo_ = nullptr;
  QAction* heatMap_ = nullptr;
};

}  // namespace radask::ui
