#pragma once

#include "app/asking/assistant.h"
#include "app/asking/what_if.h"
#include "ui/asking/exchange.h"

namespace radask::ui {

class Viewport;

/// Puts one candidate's map on a viewport, and then checks it. Whatever is on its way goes when this does.
class Explanation : public QObject {
  Q_OBJECT

 public:
  Explanation(Assistant& assistant, Viewport& viewport, const Exchange& exchange, Candidate candidate,
              const MapOptions& options);

  /// Asks again, of a picture with a region hidden or kept.
  void tryOut(const WhatIf& change);

  struct Trial {
    WhatIf change;
    Answer answer;
  };
  [[nodiscard]] const std::optional<Checks>& checks() const { return checks_; }
  [[nodiscard]] const std::optional<Trial>& trial() const { return trial_; }
  [[nodiscard]] const QString& failure() const { return failure_; }
  /// Until then there is nothing to try out on.
  [[nodiscard]] bool hasPicture() const { return rendering_ != nullptr; }

 Q_SIGNALS:
  void changed();
  void checked(const radask::Checks& checks);

 private:
  void show(const HeatMap& map);
  [[nodiscard]] std::function<void(const QString&)> onFailure();

  Assistant& assistant_;
  Viewport& viewport_;
  QString question_;
  int slice_;
  Candidate candidate_;
  SharedRendering rendering_;
  std::optional<Checks> checks_;
  std::optional<Trial> trial_;
  QString failure_;
};

}  // namespace radask::ui
