#pragma once

#include <memory>

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace radask {
class Ledger;
}

namespace radask::ui {

class CaseGrid;

/// How far reviewers agree, and the cases on which they do not.
class AgreementTab : public QWidget {
  Q_OBJECT

 public:
  explicit AgreementTab(const QString& workspaceFolder);

  void setLedger(const std::shared_ptr<const Ledger>& ledger);
  [[nodiscard]] CaseGrid& disagreements() const { return *disagreements_; }

 private:
  QLabel* remark_;
  QTreeWidget* pairs_;
  CaseGrid* disagreements_;
  std::unique_ptr<QObject> counting_;
};

}  // namespace radask::ui
