#pragma once

#include <memory>
#include <vector>

#include <QWidget>

#include "app/datasets/question.h"

class QTabWidget;

namespace radask {
class Ledger;
}

namespace radask::ui {

class AgreementTab;
class AnalysisTab;
class CaseGrid;
class ErrorBanner;
class QueueTab;
class ReviewContext;

/// Queues to review, the analysis of their verdicts, and the reviewers' agreement.
class ReviewPage : public QWidget {
  Q_OBJECT

 public:
  explicit ReviewPage(ReviewContext& context);

  void showCase(qint64 caseId);
  /// Asks the user which questions to put to these pictures, and makes a queue of the answers.
  void queuePictures(const QString& name, std::vector<PictureRequest> pictures);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  QWidget* toolRow();
  void openCasesOf(const CaseGrid& grid, bool settles);
  void updateLedger();

  ReviewContext& context_;
  std::shared_ptr<const Ledger> ledger_;  // null until it has been read
  std::unique_ptr<QObject> updating_;
  ErrorBanner* banner_;
  QTabWidget* tabs_;
  QueueTab* queues_;
  AnalysisTab* analysis_;
  AgreementTab* agreement_;
};

}  // namespace radask::ui
