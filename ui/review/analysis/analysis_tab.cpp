#include "ui/review/analysis/analysis_tab.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QtConcurrentRun>

#include "ui/review/analysis/case_grid.h"
#include "ui/review/analysis/filter_row.h"
#include "ui/when_done.h"
#include "ui/widgets/bar_chart.h"
#include "ui/widgets/plain_text.h"

namespace radask::ui {
namespace {

constexpr std::size_t mostBars = 12;

QString accuracyText(const Tally& tally) {
  const auto [low, high] = tally.interval();
  return AnalysisTab::tr("%1% right of %L2 (95% interval %3 to %4)")
      .arg(100 * tally.accuracy().value(), 0, 'f', 1)
      .arg(tally.questions)
      .arg(100 * low, 0, 'f', 1)
      .arg(100 * high, 0, 'f', 1);
}

Bar barOf(const Group& group) {
  const Tally& tally = group.tally;
  const double value = tally.accuracy().value();
  return {group.label, value, tally.interval(), group.meanConfidence,
          QString("%L1/%L2  %3%")
              .arg(tally.right)
              .arg(tally.questions)
              .arg(qRound(100 * value), 3, 10, QChar(u'\u2007'))};
}

}  // namespace

AnalysisTab::AnalysisTab(const QString& workspaceFolder)
    : filters_(new FilterRow),
      headline_(plainLabel(tr("Reading the verdicts…"), "answer")),
      caveat_(plainLabel({}, "muted")),
      cases_(new CaseGrid(workspaceFolder, tr("Click a bar to see its cases."))) {
  auto* charts = new QScrollArea;
  charts->setWidget(chartColumns());
  charts->setWidgetResizable(true);
  charts->setFocusPolicy(Qt::NoFocus);
  auto* left = new QVBoxLayout;
  for (auto* row : QWidgetList{headline_, caveat_, charts}) left->addWidget(row);
  auto* columns = new QHBoxLayout;
  columns->addLayout(left, 2);
  columns->addWidget(cases_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(12, 4, 8, 0);
  layout->setSpacing(8);
  layout->addWidget(filters_);
  layout->addLayout(columns, 1);
  connect(filters_, &FilterRow::changed, this, [this] {
    chosen_.reset();
    analyse();
  });
}

QWidget* AnalysisTab::chartColumns() {
  using enum Chart;
  auto* columns = new QHBoxLayout(new QWidget);
  columns->setContentsMargins(0, 0, 8, 8);
  columns->setSpacing(20);
  for (const auto& charts : {std::array{QuestionType, Modality, Organ, Confidence, Declining},
                             std::array{Match, Cause, Confusion, Finding, SecondThought}}) {
    auto* column = new QVBoxLayout;
    column->setSpacing(14);
    for (const Chart chart : charts) column->addWidget(addChart(chart));
    column->addStretch();
    columns->addLayout(column, 1);
  }
  return columns->parentWidget();
}

QWidget* AnalysisTab::addChart(Chart chart) {
  auto* bars = charts_[chart] = new BarChart;
  bars->setObjectName(chartNames(chart));
  bars->setAccessibleName(chartTitles(chart));
  connect(bars, &BarChart::chosen, this, [this, chart](int row) {
    chosen_ = analysis_.charts.at(chart).at(row);
    showCases();
  });
  auto* section = new QVBoxLayout(new QWidget);
  section->setContentsMargins({});
  section->setSpacing(2);
  section->addWidget(plainLabel(chartTitles(chart), "heading"));
  if (chart == Chart::Confidence)
    section->addWidget(
        plainLabel(tr("The tall mark is the mean confidence. Ideally the bar ends there."), "caption"));
  section->addWidget(bars);
  section->parentWidget()->hide();
  return section->parentWidget();
}

void AnalysisTab::setLedger(std::shared_ptr<const Ledger> ledger) {
  ledger_ = std::move(ledger);
  filters_->offer(*ledger_);
  analyse();
}

Filter AnalysisTab::filter() const { return filters_->filter(); }

void AnalysisTab::analyse() {
  analysing_ = std::make_unique<QObject>();
  whenDone(
      QtConcurrent::run(
          [ledger = ledger_, wanted = filter()] { return radask::analyse(*ledger, wanted, mostBars); }),
      analysing_.get(), [this](Analysis analysis) { display(std::move(analysis)); },
      [this](const QString& cause) { caveat_->setText(cause); });
  showCases();
}

void AnalysisTab::display(Analysis analysis) {
  analysis_ = std::move(analysis);
  if (analysis_.all.questions == 0) {
    headline_->setText(tr("No answers to score"));
    caveat_->setText(
        filter().empty()
            ? tr("Review a queue, judge answers on the Read page, or import a table of verdicts.")
            : tr("None passes these filters."));
  } else {
    const bool hasRandomPart = analysis_.random.questions > 0 && !analysis_.isUnbiased();
    headline_->setText(accuracyText(analysis_.all));
    caveat_->setText(joined(
        {analysis_.caveat(),
         hasRandomPart ? tr("Unbiased, on the random cases alone: %1.").arg(accuracyText(analysis_.random))
                       : QString()},
        "\n"));
  }
  for (const auto& [chart, widget] : charts_) {
    std::vector<Bar> bars;
    std::ranges::transform(analysis_.charts[chart], std::back_inserter(bars), barOf);
    widget->parentWidget()->setVisible(!bars.empty());
    widget->setBars(std::move(bars));
  }
  Q_EMIT analysed();
}

void AnalysisTab::showCases() {
  listing_ = std::make_unique<QObject>();
  if (!chosen_) return cases_->setCases({}, {});
  whenDone(
      QtConcurrent::run([ledger = ledger_, group = *chosen_] { return casesOf(*ledger, group); }),
      listing_.get(), [this](std::vector<qint64> ids) { cases_->setCases(chosen_->label, std::move(ids)); },
      [this](const QString& cause) { caveat_->setText(cause); });
}

}  // namespace radask::ui
