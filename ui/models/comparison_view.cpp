#include "ui/models/comparison_view.h"

#include <QTabWidget>
#include <QVBoxLayout>

#include "ui/models/case_window.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/text_table.h"
#include "ui/widgets/thumbnail_grid.h"

namespace radask::ui {

ComparisonView::ComparisonView(Comparison comparison, QString workspaceFolder, const Runtime& runtime)
    : comparison_(std::make_shared<const Comparison>(std::move(comparison))),
      workspaceFolder_(std::move(workspaceFolder)),
      runtime_(runtime) {
  const auto& all = comparison_->all;
  auto* cases = new QTabWidget;
  cases->setDocumentMode(true);
  cases->addTab(gridOf(/*fixed=*/false), tr("Broken (%L1)").arg(all.broken));
  cases->addTab(gridOf(/*fixed=*/true), tr("Fixed (%L1)").arg(all.fixed));
  cases->setCurrentIndex(all.broken > 0 ? 0 : 1);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(plainLabel(comparison_->verdict(), "answer"));
  layout->addWidget(figures(), 0, Qt::AlignLeft);
  layout->addWidget(plainLabel(
      tr("In brackets: 95% intervals. The test is McNemar's exact one. The no-image guess gives the "
         "commonest answer to each question."),
      "caption"));
  for (const auto& caution : comparison_->cautions()) layout->addWidget(plainLabel(caution, "warning"));
  layout->addWidget(cases, 1);
}

QWidget* ComparisonView::figures() const {
  QList<QStringList> rows;
  const auto addRow = [&](const QString& title, const PairedTally& pair, bool isTested) {
    const QLocale locale;
    rows << QStringList{title,
                        locale.toString(pair.first.questions),
                        pair.first.text().c_str(),
                        pair.second.text().c_str(),
                        QString::number(100 * pair.baseline.accuracy().value_or(0), 'f', 1) + '%',
                        locale.toString(pair.fixed),
                        locale.toString(pair.broken),
                        isTested ? pValueText(pair.pValue()).c_str() : ""};
  };
  const int heldOut = comparison_->heldOut.first.questions;
  if (heldOut > 0) addRow(tr("Held out"), comparison_->heldOut, true);
  if (heldOut < comparison_->all.first.questions) addRow(tr("All"), comparison_->all, false);
  const auto& [first, second] = comparison_->models;
  return textTable(
      {{}, tr("Cases"), first.name, second.name, tr("No-image guess"), tr("Fixed"), tr("Broken"), {}}, rows);
}

QWidget* ComparisonView::gridOf(bool fixed) {
  std::vector<int> cases;
  const auto& changed = comparison_->changed;
  for (int index = 0; index < std::ssize(changed); ++index) {
    if (changed[index].fixed == fixed) cases.push_back(index);
  }
  std::ranges::stable_partition(cases, [&](int index) { return changed[index].heldOut; });

  auto* grid = new ThumbnailGrid;
  grid->setObjectName(fixed ? "fixedCases" : "brokenCases");
  grid->setPlaceholder(fixed ? tr("Nothing was fixed.") : tr("Nothing was broken."));
  grid->setTiles(static_cast<int>(cases.size()), [comparison = comparison_, cases](int place) {
    const auto& change = comparison->changed[cases[place]];
    return Tile{change.picture.render().picture, change.question,
                change.answers[0] + " → " + change.answers[1], change.heldOut ? tr("held out") : QString()};
  });
  connect(grid, &ThumbnailGrid::chosen, this, [this, cases](int place) {
    (new CaseWindow(this, {workspaceFolder_, runtime_, comparison_, cases}, place))->open();
  });
  return grid;
}

}  // namespace radask::ui
