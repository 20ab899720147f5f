#pragma once

#include <vector>

#include <QFrame>

#include "ui/asking/exchange.h"

namespace radask::ui {

class CandidateButton;

/// One exchange: its question, best answer and warnings, and while it is chosen the runners-up too.
class AnswerCard : public QFrame {
  Q_OBJECT

 public:
  AnswerCard(const Exchange& exchange, bool namesSlice);

  /// None: another card is chosen.
  void setChosenCandidate(std::optional<int> candidate);

 Q_SIGNALS:
  void chosen(int candidate);
  void revealed();

 protected:
  void mousePressEvent(QMouseEvent* event) override;

 private:
  void addAnswer(const Exchange& exchange);

  std::vector<CandidateButton*> candidates_;
  int chosenCandidate_ = 0;
};

}  // namespace radask::ui
