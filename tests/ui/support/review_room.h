#pragma once

#include "app/review/queues/queue_store.h"
#include "tests/ui/support/desk.h"
#include "ui/review/desk/review_session.h"

namespace radask::test {

/// Stores a queue of `count` cases, on each of `pictures` in turn. Case n, from 0, has the id n + 1 and asks
/// "Question n?"; the scripted model has answered "liver", then "spleen".
Queue writeQueue(Workspace& workspace, const QStringList& pictures, int count,
                 Queue queue = {.name = "Scripted"});

/// A desk on the Review page.
class ReviewRoom : public Desk {
 public:
  ReviewRoom(Assistant& assistant, const QString& workspace);

  /// Waits for a case, or for the end of the queue.
  [[nodiscard]] const ui::ReviewSession& session() const;
  /// Presses keys, and waits for what they started.
  void key(const QKeySequence& keys) const;
  static void type(const QString& text);
};

}  // namespace radask::test
