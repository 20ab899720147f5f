#pragma once

#include <QAbstractButton>

#include "app/asking/answer.h"

namespace radask::ui {

/// A candidate answer over its confidence bar. It is checked while its heat map is the one shown.
class CandidateButton : public QAbstractButton {
  Q_OBJECT

 public:
  CandidateButton(const Candidate& candidate, bool isBest);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void nextCheckState() override {}  // its card decides

 private:
  double confidence_;
};

}  // namespace radask::ui
