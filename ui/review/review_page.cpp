#include "ui/review/review_page.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

#include "ui/export/bundle_dialog.h"
#include "ui/preferences.h"
#include "ui/review/analysis/agreement_tab.h"
#include "ui/review/analysis/analysis_tab.h"
#include "ui/review/analysis/case_grid.h"
#include "ui/review/desk/queue_tab.h"
#include "ui/review/dialogs/table_dialogs.h"
#include "ui/review/review_context.h"
#include "ui/studies/in_workspace.h"
#include "ui/when_done.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/error_banner.h"

namespace radask::ui {

ReviewPage::ReviewPage(ReviewContext& context)
    : context_(context),
      banner_(new ErrorBanner),
      tabs_(new QTabWidget),
      queues_(new QueueTab(context)),
      analysis_(new AnalysisTab(context.workspace())),
      agreement_(new AgreementTab(context.workspace())) {
  tabs_->setObjectName("reviewTabs");
  tabs_->addTab(queues_, tr("Queue"));
  tabs_->addTab(analysis_, tr("Analysis"));
  tabs_->addTab(agreement_, tr("Agreement"));
  tabs_->setCornerWidget(toolRow());
  tabs_->tabBar()->setFocusPolicy(Qt::TabFocus);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 4, 0, 0);
  layout->addWidget(banner_);
  layout->addWidget(tabs_, 1);
  setFocusProxy(queues_);

  connect(tabs_, &QTabWidget::currentChanged, this, [this] {
    setFocusProxy(tabs_->currentWidget());
    setFocus();
    updateLedger();
  });
  openCasesOf(analysis_->cases(), false);
  openCasesOf(agreement_->disagreements(), true);
}

QWidget* ReviewPage::toolRow() {
  auto* reviewer = new QLineEdit(context_.reviewer());
  reviewer->setObjectName("reviewer");
  reviewer->setAccessibleName(tr("Reviewer"));
  reviewer->setFixedWidth(140);
  connect(reviewer, &QLineEdit::returnPressed, this, qOverload<>(&QWidget::setFocus));
  connect(reviewer, &QLineEdit::editingFinished, this, [this, reviewer] {
    const QString before = context_.reviewer();
    context_.preferences().setReviewer(reviewer->text().simplified());
    reviewer->setText(context_.reviewer());
    if (context_.reviewer() != before) queues_->reopen();
  });

  auto* row = new QHBoxLayout(new QWidget);
  row->setContentsMargins(0, 0, 8, 0);
  row->addWidget(new QLabel(tr("Reviewer")));
  row->addWidget(reviewer);
  const auto add = [&](const Command& command, const std::function<void()>& run) {
    row->addWidget(commandButton(addCommand(*this, command, run)));
  };
  add({.text = tr("Import…"), .key = Qt::CTRL | Qt::Key_I}, [this] {
    importTable(this, context_, [this] {
      queues_->listQueues();
      updateLedger();
    });
  });
  add({.text = tr("Export table…"), .key = Qt::CTRL | Qt::Key_E}, [this] { exportTable(this, context_); });
  add({.text = tr("Export bundle…")},
      [this] { (new BundleDialog(this, context_, analysis_->filter()))->open(); });
  add({.text = tr("Freeze…"), .key = Qt::CTRL | Qt::SHIFT | Qt::Key_F},
      [this] { freezeSet(this, context_, analysis_->filter()); });
  return row->parentWidget();
}

void ReviewPage::openCasesOf(const CaseGrid& grid, bool settles) {
  connect(&grid, &CaseGrid::opened, this,
          [this, settles](const QString& title, const std::vector<qint64>& ids, int position) {
            queues_->walkThrough(Walk::through(title, ids, settles), position);
            tabs_->setCurrentWidget(queues_);
          });
}

void ReviewPage::showCase(qint64 caseId) {
  queues_->walkThrough(Walk::through(tr("The answer from the Read page"), {caseId}), 0);
  tabs_->setCurrentWidget(queues_);
}

void ReviewPage::queuePictures(const QString& name, std::vector<PictureRequest> pictures) {
  tabs_->setCurrentWidget(queues_);
  queues_->newQueue(name, std::move(pictures));
}

void ReviewPage::showEvent(QShowEvent* /*event*/) { updateLedger(); }

/// The tabs' own work may be reading the ledger, so a copy is updated.
void ReviewPage::updateLedger() {
  if (tabs_->currentWidget() == queues_) return;
  const auto update = [known = ledger_](Workspace& workspace) {
    auto ledger = known ? std::make_shared<Ledger>(*known) : std::make_shared<Ledger>();
    return ledger->update(workspace) || !known ? std::shared_ptr<const Ledger>(ledger) : known;
  };
  const auto use = [this](const std::shared_ptr<const Ledger>& ledger) {
    banner_->hide();
    if (std::exchange(ledger_, ledger) == ledger) return;
    analysis_->setLedger(ledger);
    agreement_->setLedger(ledger);
  };
  updating_ = std::make_unique<QObject>();
  whenDone(inWorkspace(context_.workspace(), update), updating_.get(), use,
           [this](const QString& cause) { banner_->report(cause); });
}

}  // namespace radask::ui
