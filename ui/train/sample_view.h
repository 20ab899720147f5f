#pragma once

#include <QWidget>

#include "training/validation.h"

class QGridLayout;

namespace radask::ui {

/// Pre-training's masked pictures beside their reconstructions, and its masked words beside its guesses.
class SampleView : public QWidget {
  Q_OBJECT

 public:
  SampleView();

  void setSamples(const std::vector<MaskedSample>& samples);

 private:
  QGridLayout* grid_;
};

}  // namespace radask::ui
