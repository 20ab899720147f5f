#pragma once

#include <QScrollArea>

#include "app/review/verdict.h"

class QLabel;
class QVBoxLayout;

namespace radask::ui {

class AnswerField;
class CandidateButton;
class DetailsForm;
class ReviewSession;
class VerdictButtons;

/// Beside a case's picture: its question and answer, and the controls for a verdict.
class CasePanel : public QScrollArea {
  Q_OBJECT

 public:
  /// Its keys work anywhere in `scope`.
  CasePanel(const QString& workspaceFolder, QWidget& scope);

  /// The session has a case.
  void display(const ReviewSession& session);
  /// Marks the candidate whose heat map shows.
  void setExplained(std::optional<int> candidate);
  void setRemark(const QString& remark);

  [[nodiscard]] DetailsForm& details() const { return *details_; }
  [[nodiscard]] AnswerField& firstAnswer() const { return *firstAnswer_; }

 Q_SIGNALS:
  void judged(radask::Outcome outcome);
  void candidateChosen(int candidate);

 private:
  void showCandidates(const ReviewSession& session);

  QLabel* question_;
  AnswerField* firstAnswer_;
  QWidget* blindPart_;
  QWidget* revealedPart_;
  QWidget* controls_;
  QLabel* declined_;
  QVBoxLayout* candidateColumn_;
  std::vector<CandidateButton*> candidates_;
  QLabel* facts_;
  VerdictButtons* buttons_;
  DetailsForm* details_;
  QLabel* remark_;
  QLabel* history_;
};

}  // namespace radask::ui
