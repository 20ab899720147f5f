#pragma once

#include <QWidget>

#include "app/review/analysis/analysis.h"

class QLabel;

namespace radask::ui {

class BarChart;
class CaseGrid;
class FilterRow;

/// Where the model fails: filters, charts, and the cases behind the bar that is chosen.
class AnalysisTab : public QWidget {
  Q_OBJECT

 public:
  explicit AnalysisTab(const QString& workspaceFolder);

  void setLedger(std::shared_ptr<const Ledger> ledger);
  [[nodiscard]] Filter filter() const;
  [[nodiscard]] CaseGrid& cases() const { return *cases_; }

 Q_SIGNALS:
  void analysed();

 private:
  QWidget* chartColumns();
  QWidget* addChart(Chart chart);
  void analyse();
  void display(Analysis analysis);
  void showCases();

  std::shared_ptr<const Ledger> ledger_;
  Analysis analysis_;
  std::optional<Group> chosen_;
  std::unique_ptr<QObject> analysing_;  // owns the result on its way, until the filter changes
  std::unique_ptr<QObject> listing_;    // likewise for the chosen bar's cases
  FilterRow* filters_;
  QLabel* headline_;
  QLabel* caveat_;
  std::map<Chart, BarChart*> charts_;
  CaseGrid* cases_;
};

}  // namespace radask::ui
