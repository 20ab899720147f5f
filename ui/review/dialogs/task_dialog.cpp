#include "ui/review/dialogs/task_dialog.h"

#include <mutex>

#include <QDialogButtonBox>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

/// It is no Error, so that handlers for bad input let it pass.
struct Cancelled : std::exception {};

}  // namespace

/// All that the work and the dialog share, since either may end first.
struct TaskDialog::Progress {
  std::mutex mutex;
  QString task;
  double fraction = 0;
  bool isCancelled = false;
};

TaskDialog::TaskDialog(QWidget* parent, QString workspaceFolder, const QString& title, const QString& verb)
    : QDialog(parent),
      workspaceFolder_(std::move(workspaceFolder)),
      form_(new QFormLayout(new QWidget)),
      task_(plainLabel({}, "muted")),
      bar_(new QProgressBar),
      failure_(plainLabel({}, "error")),
      submit_(new QPushButton(verb)),
      progress_(std::make_shared<Progress>()) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(title);
  form_->setContentsMargins({});
  form_->parentWidget()->setFixedWidth(520);
  bar_->setTextVisible(false);
  failure_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  submit_->setProperty("role", "primary");
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton(submit_, QDialogButtonBox::AcceptRole);

  auto* layout = new QVBoxLayout(this);
  layout->setSizeConstraint(QLayout::SetFixedSize);
  for (auto* row : QWidgetList{form_->parentWidget(), task_, bar_, failure_, buttons}) layout->addWidget(row);
  submit_->setDefault(true);  // once it is in the dialog, or Enter stops working when the focus leaves it
  setBusy(false);

  connect(buttons, &QDialogButtonBox::accepted, this, &TaskDialog::submitted);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  auto* clock = new QTimer(this);
  clock->callOnTimeout(this, [this] {
    const std::scoped_lock lock(progress_->mutex);
    task_->setText(progress_->task);
    bar_->setValue(qRound(100 * progress_->fraction));
  });
  clock->start(100);
}

TaskDialog::~TaskDialog() {
  const std::scoped_lock lock(progress_->mutex);
  progress_->isCancelled = true;
}

void TaskDialog::report(const QString& cause) {
  setBusy(false);
  failure_->setText(cause);
  failure_->show();
}

TaskProgress TaskDialog::begin() {
  setBusy(true);
  progress_ = std::make_shared<Progress>();
  return [progress = progress_](const QString& task, double fraction) {
    const std::scoped_lock lock(progress->mutex);
    if (progress->isCancelled) throw Cancelled();
    progress->task = task;
    progress->fraction = fraction;
  };
}

void TaskDialog::setBusy(bool busy) {
  form_->parentWidget()->setEnabled(!busy);
  submit_->setEnabled(!busy);
  task_->setVisible(busy);
  bar_->setVisible(busy);
  failure_->hide();
}

}  // namespace radask::ui
