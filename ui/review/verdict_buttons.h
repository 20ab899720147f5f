#pragma once

#include <map>

#include <QWidget>

#include "app/review/verdict.h"

class QPushButton;

namespace radask::ui {

/// The four verdicts, each with a key. The one that is on record is checked.
class VerdictButtons : public QWidget {
  Q_OBJECT

 public:
  /// The keys are C, X, P and U with `modifiers`, while the focus is in `scope`. Without modifiers the
  /// buttons are large and name their keys.
  VerdictButtons(QWidget& scope, Qt::KeyboardModifiers modifiers);

  void setOutcome(Outcome outcome);

 Q_SIGNALS:
  void chosen(radask::Outcome outcome);

 private:
  std::map<Outcome, QPushButton*> buttons_;
};

}  // namespace radask::ui
