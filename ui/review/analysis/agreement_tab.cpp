#include "ui/review/analysis/agreement_tab.h"

#include <QHeaderView>
#include <QTreeWidget>
#include <QVBoxLayout>
#include <QtConcurrentRun>

#include "app/review/analysis/agreement.h"
#include "ui/review/analysis/case_grid.h"
#include "ui/when_done.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

QString kappaText(const Ratings& ratings) {
  const auto kappa = ratings.kappa();
  return kappa ? QString::number(*kappa, 'f', 2) : QString("–");
}

}  // namespace

AgreementTab::AgreementTab(const QString& workspaceFolder)
    : remark_(plainLabel({}, "muted")),
      pairs_(new QTreeWidget),
      disagreements_(new CaseGrid(workspaceFolder, tr("There is no disagreement to settle."))) {
  pairs_->setHeaderLabels({tr("Reviewer"), tr("Other reviewer"), tr("Cases in common"), tr("Same verdict"),
                           tr("Kappa of verdicts"), tr("Read blind by both"), tr("Kappa of blind answers")});
  pairs_->header()->setSectionResizeMode(QHeaderView::Stretch);
  pairs_->setRootIsDecorated(false);
  pairs_->setSelectionMode(QTreeWidget::NoSelection);
  pairs_->setMaximumHeight(140);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(12, 4, 8, 0);
  layout->setSpacing(8);
  layout->addWidget(remark_);
  layout->addWidget(pairs_);
  layout->addWidget(disagreements_, 1);
}

void AgreementTab::setLedger(const std::shared_ptr<const Ledger>& ledger) {
  const auto count = [ledger] {
    std::vector<qint64> disputed;
    for (const auto* entry : ledger->disputed()) disputed.push_back(entry->caseId);
    return std::pair(agreements(*ledger), disputed);
  };
  const auto display = [this](const std::pair<std::vector<Agreement>, std::vector<qint64>>& counts) {
    const auto& [pairs, disputed] = counts;
    pairs_->clear();
    pairs_->setVisible(!pairs.empty());
    for (const auto& [first, second, verdicts, firstAnswers] : pairs) {
      new QTreeWidgetItem(
          pairs_, {first, second, QString::number(verdicts.cases()), QString::number(verdicts.agreed()),
                   kappaText(verdicts), QString::number(firstAnswers.cases()), kappaText(firstAnswers)});
    }
    remark_->setText(pairs.empty()
                         ? tr("No two reviewers have judged the same case yet. Have another reviewer enter "
                              "their name above and go through the same queue, or import their table.")
                         : tr("Cohen's kappa is 1 for full agreement and 0 for what chance gives. A disputed "
                              "case counts in no chart and no frozen set until you open it and settle it."));
    disagreements_->setCases(tr("Disagreements to settle"), disputed);
  };
  counting_ = std::make_unique<QObject>();
  whenDone(QtConcurrent::run(count), counting_.get(), display,
           [this](const QString& cause) { remark_->setText(cause); });
}

}  // namespace radask::ui
