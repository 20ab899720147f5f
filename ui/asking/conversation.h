#pragma once

#include <memory>
#include <vector>

#include <QTimer>

#include "ui/asking/explanation.h"
#include "ui/asking/series_scan.h"

namespace radask::ui {

class Viewport;

/// The questions asked of the stack in a viewport. It goes when that stack does, and whatever it was waiting
/// for goes with it: a late answer or map cannot land on another image.
class Conversation : public QObject {
  Q_OBJECT

 public:
  Conversation(Assistant& assistant, Viewport& viewport, QObject* parent);

  /// Asks of the slice and window on screen.
  void ask(const QString& question);
  /// Goes back to an exchange's slice and window, and shows the heat map of one of its candidates.
  void choose(Choice choice);
  /// Shows the candidates of an answer that was withheld.
  void reveal(int exchange);
  /// Scores the chosen candidate on every slice.
  void scanSeries();
  void clearScan();
  /// Names the model that is loaded, and how to map. It explains and scores only the answers that it gave
  /// itself.
  void setModel(const QString& modelHash, MapMethod method);

  /// In the order in which they were added.
  [[nodiscard]] const std::vector<Exchange>& exchanges() const { return exchanges_; }
  [[nodiscard]] const std::optional<Choice>& choice() const { return choice_; }
  /// Null until the chosen exchange shows candidates.
  [[nodiscard]] const Candidate* chosenCandidate() const;
  /// Null unless the loaded model gave the chosen candidate.
  [[nodiscard]] Explanation* explanation() const { return explanation_.get(); }
  [[nodiscard]] bool canScan() const;
  [[nodiscard]] SeriesScan* scan() const { return scan_.get(); }
  [[nodiscard]] Viewport& viewport() const { return viewport_; }

 Q_SIGNALS:
  /// It is new, or has been answered, or has failed.
  void exchangeChanged(int exchange);
  void choiceChanged();
  void scanChanged();

 private:
  int add(Exchange exchange);
  void recall(int slice, const Answer& answer);
  void select(Choice choice);
  void prepare();
  [[nodiscard]] bool modelGaveChoice() const;

  Assistant& assistant_;
  Viewport& viewport_;
  SharedStack stack_;
  QString modelHash_;
  MapMethod method_ = MapMethod::GradCam;
  std::vector<Exchange> exchanges_;
  std::optional<Choice> choice_;
  std::unique_ptr<Explanation> explanation_;
  std::unique_ptr<SeriesScan> scan_;
  QTimer settled_;
  struct {
    int slice = 0;
    std::optional<Window> window;
    SharedRendering rendering;
  } prepared_;
};

}  // namespace radask::ui
