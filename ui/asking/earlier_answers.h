#pragma once

#include <vector>

#include "app/asking/assistant.h"
#include "ui/viewer/shown_stack.h"

namespace radask::ui {

/// Finds the answers recorded for a stack. It goes slice by slice, so that questions need not wait for it.
class EarlierAnswers : public QObject {
  Q_OBJECT

 public:
  EarlierAnswers(Assistant& assistant, SharedStack stack, QObject* parent);

 Q_SIGNALS:
  void found(int slice, const radask::Answer& answer);

 private:
  void visit(int slice);
  void report(int slice, const PictureName& name);

  Assistant& assistant_;
  SharedStack stack_;
  QString fileHash_;
  std::vector<Answer> answersOfFile_;
};

}  // namespace radask::ui
