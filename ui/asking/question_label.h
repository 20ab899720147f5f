#pragma once

#include <QLabel>

#include "inference/engine/engine.h"

namespace radask::ui {

/// A question, with each word lit by how much the answer would miss it.
class QuestionLabel : public QLabel {
 public:
  QuestionLabel(const QString& question, std::vector<WordWeight> words);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  std::vector<WordWeight> words_;
};

}  // namespace radask::ui
