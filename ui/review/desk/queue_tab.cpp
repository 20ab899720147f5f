#include "ui/review/desk/queue_tab.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QToolButton>

#include "ui/review/desk/review_desk.h"
#include "ui/review/dialogs/queue_dialog.h"
#include "ui/review/review_context.h"
#include "ui/studies/change_workspace.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {

QueueTab::QueueTab(ReviewContext& context)
    : context_(context),
      choice_(new QComboBox),
      remove_(addCommand(*this, {tr("Remove queue")}, [this] { removeQueue(); })),
      order_(plainLabel({}, "muted")),
      desk_(new ReviewDesk(context)) {
  choice_->setAccessibleName(tr("Queue"));
  choice_->setFixedWidth(340);
  choice_->setFocusPolicy(Qt::TabFocus);
  order_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  auto* top = new QHBoxLayout;
  top->setContentsMargins(8, 4, 12, 6);
  top->setSpacing(6);
  top->addWidget(choice_);
  top->addWidget(commandButton(
      addCommand(*this, {.text = tr("New queue…"), .key = QKeySequence::New}, [this] { newQueue(); })));
  top->addWidget(commandButton(remove_));
  top->addWidget(order_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addLayout(top);
  layout->addWidget(desk_, 1);
  setFocusProxy(desk_);
  connect(choice_, &QComboBox::activated, this, [this](int row) {
    open(queues_.at(row));
    desk_->setFocus();
  });
}

void QueueTab::showEvent(QShowEvent* /*event*/) { listQueues(); }

void QueueTab::listQueues() {
  const auto list = [this](std::vector<Queue> queues) {
    queues_ = std::move(queues);
    choice_->clear();
    for (const Queue& queue : queues_) {
      choice_->addItem(joined({queue.name, counted(queue.size, tr("case"), tr("cases")),
                               queue.isBlinded ? tr("blinded") : QString()}));
    }
    if (!chosen_ && !queues_.empty()) return open(queues_.front());
    if (!chosen_)
      desk_->clear(
          tr("There is no queue yet.\nChoose New queue (Ctrl+N) to review the questions asked so far, many "
             "studies or a data set."));
    showChoice();
  };
  whenDone(
      inWorkspace(context_.workspace(), [](Workspace& workspace) { return QueueStore(workspace).list(); }),
      this, list, [this](const QString& cause) { desk_->report(cause); });
}

void QueueTab::showChoice() {
  const auto listed = std::ranges::find(queues_, chosen_ ? chosen_->id : 0, &Queue::id);
  const bool isStored = listed != queues_.end();
  choice_->setPlaceholderText(chosen_ ? chosen_->name : tr("No queues"));
  choice_->setCurrentIndex(isStored ? static_cast<int>(listed - queues_.begin()) : -1);
  remove_->setEnabled(isStored);
  const auto* session = desk_->session();
  order_->setText(isStored ? describeOrder(chosen_->order)
                  : session != nullptr && session->walk().settles
                      ? tr("Your verdict settles the disagreement. The reviewers' own are kept.")
                      : QString());
}

void QueueTab::open(const Queue& queue) {
  chosen_ = queue;
  opening_ = std::make_unique<QObject>();
  desk_->clear(tr("Opening…"));
  showChoice();
  const auto read = [queue, reviewer = context_.reviewer()](Workspace& workspace) {
    return Walk{queue, QueueStore(workspace).cases(queue, reviewer)};
  };
  whenDone(
      inWorkspace(context_.workspace(), read), opening_.get(),
      [this](Walk walk) { desk_->begin(std::move(walk)); },
      [this](const QString& cause) { desk_->report(cause); });
}

void QueueTab::reopen() {
  if (chosen_ && chosen_->id != 0) return open(Queue(*chosen_));
  if (const auto* session = desk_->session()) desk_->begin(session->walk(), session->position());
}

void QueueTab::walkThrough(Walk walk, int position) {
  chosen_ = walk.queue;
  opening_.reset();
  desk_->begin(std::move(walk), position);
  showChoice();
}

void QueueTab::newQueue(const QString& name, std::vector<PictureRequest> pictures) {
  auto* dialog = new QueueDialog(this, context_, name, std::move(pictures));
  connect(dialog, &QueueDialog::made, this, [this](const MadeQueue& made) {
    open(made.queue);
    listQueues();
    desk_->setFocus();
    if (made.failures.empty()) return;
    QStringList causes;
    for (const auto& [image, cause] : made.failures) causes << cause;
    inform(this,
           tr("Left out %1 that could not be read.").arg(counted(causes.size(), tr("image"), tr("images"))),
           causes.join('\n'));
  });
  dialog->open();
}

void QueueTab::removeQueue() {
  confirm(this, tr("Remove the queue “%1”? Its verdicts stay.").arg(chosen_->name), tr("Remove"),
          [this, id = chosen_->id] {
            const auto remove = [id](Workspace& workspace) { QueueStore(workspace).remove(id); };
            const auto forget = [this] {
              chosen_.reset();
              listQueues();
            };
            changeWorkspace(context_.workspace(), remove, this, forget,
                            [this](const QString& cause) { desk_->report(cause); });
          });
}

}  // namespace radask::ui
