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
      [this](const SharedRendering& rendering) { assistant_.prepare(rendering); },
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

void Conversation::setModel(const QString& model) {
  if (std::exchange(model_, model) != model && choice_) select(*choice_);
}

const Candidate* Conversation::chosenCandidate() const {
  if (!choice_) return nullptr;
  const auto& answer = exchanges_[choice_->exchange].answer;
  return answer ? &answer->candidates.at(choice_->candidate) : nullptr;
}

bool Conversation::modelGaveChoice() const {
  return chosenCandidate() != nullptr && exchanges_[choice_->exchange].answer->model == model_;
}

void Conversation::select(Choice choice) {
  choice_ = choice;
  explaining_ = std::make_unique<QObject>();
  viewport_.view().edit([](ViewState& view) { view.heat = {}; });
  const Exchange& exchange = exchanges_[choice.exchange];
  if (modelGaveChoice()) {
    whyNoHeat_.clear();
    explain(exchange, *chosenCandidate());
  } else if (exchange.answer) {
    whyNoHeat_ =
        tr("This map needs the model that answered, %1, which is not loaded.").arg(exchange.answer->model);
  }
  Q_EMIT choiceChanged();
}

void Conversation::explain(const Exchange& exchange, const Candidate& candidate) {
  const auto show = [this, slice = exchange.slice](const HeatMap& map) {
    viewport_.view().edit(
        [&](ViewState& view) { view.heat = {slice, std::make_shared<const HeatMap>(map)}; });
  };
  const auto fail = [this](const QString& cause) {
    whyNoHeat_ = cause;
    Q_EMIT choiceChanged();
  };
  const auto submit = [this, question = exchange.question, candidate, show,
                       fail](const SharedRendering& rendering) {
    whenDone(assistant_.explain(rendering, question, candidate), explaining_.get(), show, fail);
  };
  withRendering(stack_, exchange.slice, exchange.window, explaining_.get(), submit, fail);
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
