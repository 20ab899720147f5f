#pragma once

#include <QWidget>

#include "app/datasets/question.h"
#include "ui/review/desk/review_session.h"

class QComboBox;
class QLabel;

namespace radask::ui {

class ReviewContext;
class ReviewDesk;

/// The desk, and above it the choice of what to review.
class QueueTab : public QWidget {
  Q_OBJECT

 public:
  explicit QueueTab(ReviewContext& context);

  /// Shows cases that are no stored queue.
  void walkThrough(Walk walk, int position);
  /// Asks the user for a new queue, of `pictures` if there are any.
  void newQueue(const QString& name = {}, std::vector<PictureRequest> pictures = {});
  /// Opens the chosen queue again, as for another reviewer.
  void reopen();
  void listQueues();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void open(const Queue& queue);
  void removeQueue();
  void showChoice();

  ReviewContext& context_;
  std::vector<Queue> queues_;
  std::optional<Queue> chosen_;
  std::unique_ptr<QObject> opening_;
  QComboBox* choice_;
  QAction* remove_;
  QLabel* order_;
  ReviewDesk* desk_;
};

}  // namespace radask::ui
