#pragma once

#include <QAbstractButton>

#include "app/asking/answer.h"

namespace radask::ui {

/// "87%" for a probability, and "score 0.87" for a number that is not known to be one.
QString confidenceText(double confidence, bool isCalibrated);

/// A candidate answer over its confidence bar. It is checked while its heat map is the one shown.
class CandidateButton : public QAbstractButton {
  Q_OBJECT

 public:
  CandidateButton(const Candidate& candidate, bool isBest, bool isCalibrated);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void nextCheckState() override {}  // its card decides

 private:
  double confidence_;
};

}  // namespace radask::ui
