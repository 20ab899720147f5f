#include "ui/asking/conversation.h"

#include <algorithm>

#include "ui/asking/earlier_answers.h"
#include "ui/asking/with_rendering.h"
#include "ui/viewer/viewport.h"

namespace radask::ui {
namespace {

/// A picture that has been still this long is worth encoding; one that is being scrolled or windowed is not.
constexpr std::chrono::milliseconds settlingTime(300);

}  // namespace

Conversation::Conversation(Assistant& assistant, Viewport& viewport, QObject* parent)
    : QObject(parent), assistant_(assistant), viewport_(viewport), stack_(viewport.stack()) {
  settled_.setSingleShot(true);
  settled_.setInterval(settlingTime);
  settled_.callOnTimeout(this, &Conversation::prepare);
  connect(&viewport.view(), &ImageView::pictureChanged, &settled_, qOverload<>(&QTimer::start));
  connect(new EarlierAnswers(assistant, stack_, this), &EarlierAnswers::found, this, &Conversation::recall);
}

void Conversation::prepare() {
  const ViewState& view = viewport_.view().state();
  if (!view.slice) return;
  withRendering(
      stack_, view.slice->index, view.window, this,
      [this, slice = view.slice->index, window = view.window](const SharedRendering& rendering) {
        prepared_ = {slice, window, rendering};
        assistant_.prepare(rendering);
      },
      [](const QString& /*cause*/) { /* a question would meet the same failure, and show it */ });
}

void Conversation::ask(const QString& question) {
  const ViewState& view = viewport_.view().state();
  const int place = add({.askedAt = QDateTime::currentDateTime(),
                         .question = question,
                         .slice = view.slice->index,
                         .window = view.window});
  select({.exchange = place});

  const auto keep = [this, place](const Answer& answer) {
    exchanges_[place].answer = answer;
    Q_EMIT exchangeChanged(place);
    if (choice_->exchange == place) select(*choice_);  // but stay on the slice that the user has moved to
  };
  const auto fail = [this, place](const QString& cause) {
    exchanges_[place].failure = cause;
    Q_EMIT exchangeChanged(place);
  };
  const auto submit = [this, question, keep, fail](const SharedRendering& rendering) {
    whenDone(assistant_.ask(rendering, question), this, keep, fail);
  };
  // The model then starts at once, and not after the window has drawn the question.
  if (prepared_.rendering && prepared_.slice == view.slice->index && prepared_.window == view.window)
    return submit(prepared_.rendering);
  withRendering(stack_, view.slice->index, view.window, this, submit, fail);
}

void Conversation::recall(int slice, const Answer& answer) {
  const auto isSame = [&answer](const Exchange& known) {
    return known.answer && known.answer->id == answer.id;
  };
  if (std::ranges::any_of(exchanges_, isSame)) return;
  add({.askedAt = answer.askedAt,
       .question = answer.question,
       .slice = slice,
       .window = answer.picture.window,
       .answer = answer});
}

int Conversation::add(Exchange exchange) {
  const int place = static_cast<int>(exchanges_.size());
  viewport_.sliceBar().addMark(exchange.slice);
  exchanges_.push_back(std::move(exchange));
  Q_EMIT exchangeChanged(place);
  return place;
}

void Conversation::choose(Choice choice) {
  const Exchange& exchange = exchanges_[choice.exchange];
  viewport_.setPlaying(false);
  viewport_.goTo(exchange.slice);
  viewport_.view().edit([&](ViewState& view) { view.window = exchange.window; });
  if (choice != choice_ || !viewport_.view().state().heat.map) select(choice);
}

void Conversation::reveal(int exchange) {
  exchanges_[exchange].isRevealed = true;
  Q_EMIT exchangeChanged(exchange);
  choose({exchange});
}

void Conversation::setModel(const QString& modelHash, MapMethod method) {
  const std::pair before(std::exchange(modelHash_, modelHash), std::exchange(method_, method));
  if (before != std::pair(modelHash, method) && choice_) select(*choice_);
}

const Candidate* Conversation::chosenCandidate() const {
  if (!choice_) return nullptr;
  const Exchange& exchange = exchanges_[choice_->exchange];
  return exchange.showsCandidates() ? &exchange.answer->candidates.at(choice_->candidate) : nullptr;
}

bool Conversation::modelGaveChoice() const {
  return chosenCandidate() != nullptr && exchanges_[choice_->exchange].answer->modelHash == modelHash_;
}

void Conversation::select(Choice choice) {
  choice_ = choice;
  explanation_.reset();
  // Software OpenGL would take the cores from the model for a frame that is no different.
  if (viewport_.view().state().heat.map) viewport_.view().edit([](ViewState& view) { view.heat = {}; });
  if (modelGaveChoice()) {
    const Exchange& exchange = exchanges_[choice.exchange];
    MapOptions options{method_};
    if (choice.rival) options.rival = exchange.answer->candidates.at(*choice.rival).index;
    explanation_ =
        std::make_unique<Explanation>(assistant_, viewport_, exchange, *chosenCandidate(), options);
    connect(explanation_.get(), &Explanation::changed, this, &Conversation::choiceChanged);
    connect(explanation_.get(), &Explanation::checked, this, [this, choice](const Checks& checks) {
      Exchange& checked = exchanges_[choice.exchange];
      if (choice.candidate != 0 || checked.dependence) return;
      checked.dependence = checks.dependence;
      checked.words = checks.words;
      Q_EMIT exchangeChanged(choice.exchange);
    });
  }
  Q_EMIT choiceChanged();
}

bool Conversation::canScan() const { return stack_->size() > 1 && modelGaveChoice(); }

void Conversation::scanSeries() {
  const Exchange& exchange = exchanges_[choice_->exchange];
  scan_ = std::make_unique<SeriesScan>(
      assistant_, stack_, SeriesScan::Request{exchange.question, *chosenCandidate(), exchange.window});
  const auto publish = [this] {
    viewport_.sliceBar().setScores(scan_->scores());
    Q_EMIT scanChanged();
  };
  connect(scan_.get(), &SeriesScan::changed, this, publish);
  publish();
}

void Conversation::clearScan() {
  scan_.reset();
  viewport_.sliceBar().setScores({});
  Q_EMIT scanChanged();
}

}  // namespace radask::ui
